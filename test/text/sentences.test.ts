import fc from 'fast-check';
import { expect, test } from 'vitest';
import { countWords } from '../../src/text/length.ts';
import { splitSentences } from '../../src/text/sentences.ts';

test.each([
  ['titles and initials', ['Dr. J. R. Okafor met Mrs. Lind in St. Louis.', 'They agreed.']],
  ['abbreviations', ['Acme Inc. paid $3.50 a share, e.g. to U.S. funds at 5 p.m.', 'Prices rose.']],
  ['quotations', ['"Why now?" she asked.', 'He said, "It is late."', 'Nobody left!']],
  ['citation marks', ['The bridge opened in 1931.[4]', 'It closed in 1988.']],
  ['lower-case chat', ['it broke again.', 'can you look?', 'sure']],
  ['German ordinals', ['Die Messe beginnt am 3. Mai in Köln.', 'Sie dauert lange.']],
  ['Hindi', ['बारिश हुई।', 'सड़क बंद है।']],
])('sentences are told apart in text with %s', (_, sentences) => {
  expect(splitSentences(sentences.join(' '))).toEqual(sentences);
});

test('a stop inside a Japanese quotation or number does not end the sentence', () => {
  const sentences = ['市長は「始めます。急ぎます」と述べた。', '伸びは３．５％だった。', '本当か？'];
  expect(splitSentences(sentences.join(''))).toEqual(sentences);
});

test('a bracket that never closes does not swallow the sentences after it', () => {
  expect(splitSentences('彼は「行くと言った。雨だった。')).toHaveLength(2);
});

test('wrapped lines are joined, while headings and list items stay apart', () => {
  const text =
    'Plan\nThe committee met on a cold morning to talk about the\nHarbour Road repairs.\n- paint\n- lights';
  expect(splitSentences(text)).toEqual([
    'Plan',
    'The committee met on a cold morning to talk about the Harbour Road repairs.',
    '- paint',
    '- lights',
  ]);
});

test('speech without punctuation is cut where a new thought starts', () => {
  const thought = 'so we looked at the numbers for the last quarter again with everyone present';
  expect(splitSentences(`${thought} `.repeat(6)).slice(0, 4)).toEqual(Array(4).fill(thought));
});

test.each(['word ', '漢', 'ภาษาไทย ', 'x'])(
  'an endless run of %j is cut into pieces of sentence size',
  (unit) => {
    const pieces = splitSentences(unit.repeat(3000));
    expect(Math.max(...pieces.map(countWords))).toBeLessThan(45);
    expect(Math.max(...pieces.map(({ length }) => length))).toBeLessThan(500);
  },
);

test('splitting loses nothing but spaces', () => {
  const piece = fc.constantFrom(
    'word',
    'A',
    ' ',
    '\n',
    '.',
    '。',
    '「',
    '」',
    '、',
    '?',
    '漢字です',
    '😀',
    '1',
    ',',
  );
  const bare = (text: string): string => text.replace(/\s/g, '');
  fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 400, size: 'max' }), (text) => {
      expect(bare(splitSentences(text).join(''))).toBe(bare(text));
    }),
    { seed: 1 },
  );
});
