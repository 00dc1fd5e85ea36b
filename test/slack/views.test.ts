import fc from 'fast-check';
import { expect, test } from 'vitest';
import { clip, MAX_BLOCKS_LENGTH } from '../../src/slack/views/blocks.ts';
import { cardView } from '../../src/slack/views/card.ts';
import { sourcesView } from '../../src/slack/views/sources.ts';
import { chainOf } from '../store/harness.ts';

const seeded = { seed: 20270102, numRuns: 150 };
const unit = fc.oneof(
  fc.constantFrom('<!channel>', '<@U1>', '<https://a.example|b>', '*', '&', '"', ':x:', '👩‍👩‍👧', '(', '\\'),
  fc.string({ unit: 'grapheme' }),
);
const hostile = fc.string({ unit, minLength: 1 }).filter(Boolean);
const huge = fc.tuple(hostile, fc.integer({ min: 1, max: 600 })).map(([text, times]) => text.repeat(times));

function cardOf(title, fields) {
  const chain = chainOf('');
  const step = { ...chain.steps[0], ...fields };
  return cardView({
    job: { id: 'r', failure: null, locale: 'en', ask: { leftOut: [title], options: {} } },
    heading: { title, words: 1 },
    chain: { ...chain, steps: [step] },
    locale: 'en',
  });
}
const leaves = ({ blocks }) => blocks[0].elements[0].elements.slice(2);

test('any text stays text on a card, and is shown whole', () => {
  fc.assert(
    fc.property(hostile, hostile, hostile, (title, before, entity) => {
      const summary = before + entity + before;
      const card = cardOf(title, { summary, added: [entity, ''], unsupported: [entity] });
      expect(
        leaves(card)
          .map(({ text }) => text)
          .join(''),
      ).toBe(summary);
      expect(card.text).not.toMatch(/[<>]|&(?!amp;|lt;|gt;)/);
      JSON.stringify(card.blocks, (key, value) => {
        if (key === 'type')
          expect(value).toMatch(/^(rich_text(_section)?|text|plain_text|context|actions|button|overflow)$/);
        if (value?.type === 'plain_text') expect(value.emoji).toBe(false);
        return value;
      });
    }),
    seeded,
  );
});

test('no card or list of sources passes Slack’s limits or splits a character', () => {
  fc.assert(
    fc.property(huge, huge, hostile, (title, summary, entity) => {
      const sources = Array(30).fill({ sentence: summary, support: [title, summary] });
      for (const { text, blocks } of [
        cardOf(title, { summary, added: [entity], unsupported: [summary] }),
        sourcesView({ step: 1, sources }, { link: `https://example.com/${entity}` }, 'ja'),
      ]) {
        expect(text.length).toBeLessThanOrEqual(4000);
        expect(JSON.stringify(blocks).length).toBeLessThanOrEqual(MAX_BLOCKS_LENGTH);
        expect(JSON.stringify([text, blocks])).not.toMatch(/(?<!\\)\\ud[89a-f]/);
      }
    }),
    { ...seeded, numRuns: 40 },
  );
});

test.each([
  ['Ann wrote the Annual report in 2025, on 5 May.', ['Ann', '5'], ['Ann', '5']],
  ['これは重要です。NHKは5人を送った。', ['重要', 'NHK', '5人'], ['重要', 'NHK', '5人']],
  ['New York, and York.', ['York', 'New York'], ['New York', 'York']],
])('new entities are bold, and only they: %s', (summary, added, bold) => {
  expect(
    leaves(cardOf('Title', { summary, added })).flatMap(({ text, style }) => (style ? [text] : [])),
  ).toEqual(bold);
});

test('clipping keeps a joined emoji whole', () => {
  expect(clip('ab👩‍👩‍👧cd', 6)).toBe('ab…');
});
