import { expect, test } from 'vitest';
import { groundClaim, indexSource } from '../../src/density/citations.ts';
import { loadLanguage } from '../../src/text/language.ts';

const SENTENCES = [
  'Ingrid Solberg won the title.',
  'Solberg likes dogs.',
  'Riding Valiant, whom she has trained since he was a foal on a farm by the sea, Solberg scored 85.4 percent to finish well clear of Edward Gal.',
  'The prize is $1.2 million.',
  'Solberg flies to Stockholm next.',
];
const source = indexSource({
  title: '',
  language: 'en',
  passages: SENTENCES.map((text, at) => ({ text, place: { page: at + 1 } })),
});

test.each([
  [
    'a long sentence that holds the names',
    'en',
    'Solberg won the title on Valiant, beating Edward Gal.',
    [1, 3],
  ],
  ['no sentence that only repeats a frequent name', 'en', 'Solberg gets a prize of $1,200,000.', [4]],
  ['nothing when one plain word is shared', 'en', 'Cats chase dogs around the garden.', []],
  ['a number in another notation', 'ja', '賞金は120万ドルだ。', [4]],
  ['a name in katakana', 'ja', '次はストックホルムへ向かう。', [5]],
])('a citation gives %s', async (_, language, sentence, pages) => {
  const { support, places = [] } = groundClaim({ sentence }, await loadLanguage(language), source);
  expect(support).toEqual(pages.map((page) => SENTENCES[page - 1]));
  expect(places).toEqual(pages.map((page) => ({ page })));
});

test('a cited passage is quoted only as far as it bears on the sentence, after its speaker', async () => {
  const text = `${'We talked for a while. '.repeat(50)}The launch moves to June. Thanks, all.`;
  const meeting = indexSource({ title: '', language: 'en', passages: [{ speaker: 'Aiko', text }] });
  const claim = { sentence: 'Aiko moved the launch to June.', passages: [1] };
  expect(groundClaim(claim, await loadLanguage('en'), meeting)).toEqual({
    sentence: claim.sentence,
    support: ['Aiko: The launch moves to June.'],
    unsupported: [],
  });
});
