import { expect, test } from 'vitest';
import { assessDrafts } from '../../src/density/assess.ts';
import { indexSource } from '../../src/density/citations.ts';
import type { Assessment } from '../../src/density/rules.ts';
import { loadLanguage } from '../../src/text/language.ts';
import { sourceOf } from '../support/sources.ts';

const TEXT = `Mara Lindqvist opened a bakery in Oslo. It sells 400 loaves a day.
Its sourdough starter is kept in a cold cellar. A wood oven came from Portugal.`;

type Written = [summary: string, ...missing: string[]];

async function assessed(
  written: Written[],
  language = 'en',
  source = { text: TEXT, language: 'en' },
): Promise<Assessment> {
  const drafts = written.map(([summary, ...missing]) => ({ summary, missing }));
  return assessDrafts(
    drafts,
    await loadLanguage(language),
    indexSource(sourceOf(source.text, source.language, 'Nordbrod opens')),
  );
}

test('a step is measured, with the source sentences behind it', async () => {
  const summary = 'Mara Lindqvist sells 400 loaves a day.';
  const { steps } = await assessed([[summary]]);
  const support = ['Mara Lindqvist opened a bakery in Oslo.', 'It sells 400 loaves a day.'];
  expect(steps).toEqual([
    {
      step: 1,
      summary,
      added: ['Mara Lindqvist', '400 loaves'],
      entities: 2,
      words: 7,
      tokens: 8,
      density: 0.25,
      unsupported: [],
      sources: [{ sentence: summary, support }],
    },
  ]);
});

test('a step is grounded by the title as well as the text, and by nothing else', async () => {
  const { verdicts } = await assessed([['They call it Nordbrod.'], ['They call it Sudbrod.']]);
  expect(verdicts.map(({ grounded }) => grounded)).toEqual([true, false]);
});

test('lengths may differ by 20% from step 3, or from the last step before there is one', async () => {
  const sameLength = async (...lengths: number[]): Promise<boolean[]> =>
    (await assessed(lengths.map((words) => ['bread '.repeat(words)]))).verdicts.map(
      (verdict) => verdict.sameLength,
    );
  expect(await sameLength(7, 8, 10, 12, 13)).toEqual([false, true, true, true, false]);
  expect(await sameLength(10, 20)).toEqual([false, true]);
});

test.each([
  ['adds a name', 'Mara Lindqvist bakes in Oslo with an oven from Portugal.', true],
  ['only shortens a name', 'Lindqvist bakes in Oslo, and Oslo is glad.', false],
  ['adds one entity but loses two', 'An oven came from Portugal.', false],
])('a step that %s is denser: %s', async (_, summary, denser) => {
  const { verdicts } = await assessed([['Mara Lindqvist bakes in Oslo.'], [summary]]);
  expect(verdicts[1]?.denser).toBe(denser);
});

test('a declared entity counts once, spelled as in the step, if both step and source have it', async () => {
  const { steps } = await assessed([
    [
      'In Oslo, Sourdough starters rest beside a steel mixer.',
      'the sourdough starter',
      'Oslo',
      'steel mixer',
      'wood oven',
    ],
  ]);
  expect(steps[0]).toMatchObject({ added: ['Oslo', 'Sourdough starters'], entities: 2 });
});

test('a declared entity must be kept, though in other words, by every later step', async () => {
  const { verdicts } = await assessed([
    ['There is a wood oven.', 'wood oven', 'steel mixer'],
    ['The oven is in Oslo.', 'Oslo'],
    ['Lindqvist sells 400 loaves in Oslo.'],
  ]);
  expect(verdicts.slice(1)).toMatchObject([
    { denser: true, dropped: [] },
    { denser: false, dropped: ['wood oven'] },
  ]);
});

test('a long name is kept by its short form, but a person’s name does not keep what was theirs', async () => {
  const { verdicts } = await assessed(
    [
      ['Oslo Bread Works has Mara’s cold cellar.', 'Oslo Bread Works', 'Mara’s cold cellar'],
      ['Mara bakes in Oslo.'],
    ],
    'en',
    { text: 'Oslo Bread Works has Mara’s cold cellar.', language: 'en' },
  );
  expect(verdicts[1]?.dropped).toEqual(['Mara’s cold cellar']);
});

test('a translation is measured in characters, and its declared entities need not be in the source', async () => {
  const { steps, verdicts } = await assessed(
    [['パン屋の話。'], ['パン屋には地下室がある。', '地下室']],
    'ja',
  );
  expect(steps[1]).toMatchObject({ words: 12, added: ['地下室'], sources: [{ support: [] }] });
  expect(verdicts[1]?.denser).toBe(true);
});

test.each([
  ['de', 'Die Stadt baut eine Brücke.', 'Der Rat plant den Bau am Fluss.'],
  ['zh', '城市要建一座桥。', '议会计划在河边施工。'],
])('where %s hides its names, only a repeat fails the denser rule', async (language, first, second) => {
  const { verdicts } = await assessed([[first], [second], [second]], language, { text: first, language });
  expect(verdicts.map(({ grounded, denser }) => grounded && denser)).toEqual([true, true, false]);
});

test('an empty step has density zero', async () => {
  expect((await assessed([['', '']])).steps[0]).toMatchObject({ density: 0, added: [], sources: [] });
});

test.each([
  ['en', 'Chain of Density has GPT-4 write first a few drafts.', 'Chain of Density|GPT-4'],
  [
    'en',
    'It took 250 ms, and 62 percent of 100 readers in 2019 has it.',
    '250 ms|62 percent|100 readers|2019',
  ],
  ['en', 'They run Claude 3.5 Sonnet on iOS 17.2 in Slack.', 'Claude 3.5 Sonnet|iOS 17.2|Slack'],
  [
    'en',
    'Nuri al-Maliki met Lt. Col. Rick Francona. Obama called Francona.',
    'Nuri al-Maliki|Lt. Col. Rick Francona|Obama',
  ],
  [
    'ja',
    'Chain of DensityはGPT-4とNode.jsで約3割、250ms速い。',
    'Chain of Density|GPT-4|Node.js|約3割|250ms',
  ],
  ['ja', '警視庁新宿署は、日・中の件を調べた。', '警視庁新宿署'],
])('in the %s step %j, whole entities are added and vague ones are not', async (language, summary, added) => {
  expect((await assessed([[summary]], language)).steps[0]?.added.join('|')).toBe(added);
});

test('a name is new although the step before has it as a common word', async () => {
  const { steps } = await assessed([['They told us about an apple.'], ['They told the US about Apple.']]);
  expect(steps[1]?.added).toEqual(['US', 'Apple']);
});

test('a declared name is added whole, though a tagger finds only part of it', async () => {
  const summary = 'It cites the Institute for Fiscal Studies.';
  const { steps } = await assessed([[summary, 'Institute for Fiscal Studies']], 'en', {
    text: summary,
    language: 'en',
  });
  expect(steps[0]).toMatchObject({ added: ['Institute for Fiscal Studies'], entities: 1 });
});

test('a declared Japanese phrase is found across its particle', async () => {
  const { steps } = await assessed([['小麦の価格が上がった。', '小麦の価格']], 'ja');
  expect(steps[0]?.added).toEqual(['小麦の価格']);
});
