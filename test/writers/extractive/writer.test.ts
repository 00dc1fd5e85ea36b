import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { type Chain, stepAt } from '../../../src/density/chain.ts';
import { chainSchema } from '../../../src/density/chain-schema.ts';
import { sourceText } from '../../../src/sources/passages.ts';
import type { Source } from '../../../src/sources/source.ts';
import { extractiveWriter } from '../../../src/writers/extractive/writer.ts';
import type { WriteOptions } from '../../../src/writers/writer.ts';
import { sourceOf } from '../../support/sources.ts';

function fixture(name: string, language = 'en'): Source {
  return sourceOf(readFileSync(new URL(`fixtures/${name}.txt`, import.meta.url), 'utf8'), language);
}

async function write(source: Source, options: WriteOptions = {}): Promise<Chain> {
  const chains: Chain[] = [];
  for await (const chain of extractiveWriter.write(source, options)) chains.push(chain);
  expect(chains).toMatchObject([{ stage: 'final', writer: 'extractive', language: source.language }]);
  return chainSchema.parse(chains[0]);
}

const shown = async (source: Source): Promise<string | undefined> => stepAt(await write(source), 3)?.summary;

test.each([
  ['manual', 'en'],
  ['transcript', 'en'],
  ['japanese', 'ja'],
  ['chinese', 'zh'],
])(
  'the %s text gets five steps of one length, each denser and traced to the source',
  async (name, language) => {
    const source = fixture(name, language);
    const { steps } = await write(source);
    const anchor = steps[2]?.words ?? 0;
    expect(steps.map(({ step }) => step)).toEqual([1, 2, 3, 4, 5]);
    // A step may gain only a vague entity, such as "first", which is counted but not marked.
    expect(steps.filter(({ added }) => added.length === 0).length).toBeLessThanOrEqual(1);
    steps.forEach(({ summary, added, entities, density, words, sources }, at) => {
      expect(entities).toBeGreaterThan(steps[at - 1]?.entities ?? -1);
      expect(density).toBeGreaterThan(steps[at - 1]?.density ?? -1);
      expect(Math.abs(words - anchor)).toBeLessThanOrEqual(anchor / 5);
      for (const entity of added) expect(summary).toContain(entity);
      expect(sources.map(({ sentence }) => sentence).join(language === 'en' ? ' ' : '')).toBe(summary);
      for (const { support } of sources) expect(sourceText(source)).toContain(support[0]);
    });
  },
);

test('each sentence is cited with its passage’s place', async () => {
  const plain = fixture('manual');
  const passages = plain.passages.map((passage, at) => ({ ...passage, place: { page: at + 1 } }));
  for (const { support, places } of (await write({ ...plain, passages })).steps.flatMap(
    ({ sources }) => sources,
  ))
    expect(places).toEqual([passages.find(({ text }) => text.includes(support[0]))?.place]);
});

test('no step of a manual holds code, a heading or a list marker', async () => {
  for (const { summary } of (await write(fixture('manual'))).steps)
    expect(summary).not.toMatch(/npm|createClient|print the|Troubleshooting|Expiry|Installation|- The/);
});

test('speech without punctuation is shown as sentences, without its fillers', async () => {
  const summary = await shown(fixture('transcript'));
  expect(summary).toMatch(/\. We decided to roll out scanners/);
  expect(summary).not.toMatch(/\bum\b/);
});

test('the length asked for is the length given', async () => {
  const words = stepAt(await write(fixture('manual'), { words: 35 }), 3)?.words;
  expect(words).toBeGreaterThanOrEqual(28);
  expect(words).toBeLessThanOrEqual(42);
});

test('a fact at the end of a long source can reach the summary', async () => {
  const log = Array.from({ length: 3000 }, (_, at) => `It was so on day ${at}, as it was before.`).join(' ');
  expect(await shown(sourceOf(`${log}\n\n${sourceText(fixture('manual'))}`))).toContain('store');
});

test('a source that is one long sentence gets that sentence, whole, as its only step', async () => {
  const sentence = `The council ${'and the harbour board '.repeat(11)}agreed.`;
  expect((await write(sourceOf(sentence))).steps.map(({ summary }) => summary)).toEqual([sentence]);
});

test('a source with nothing but data is refused', async () => {
  await expect(write(sourceOf('12 34 56 78\n'.repeat(20)))).rejects.toMatchObject({ code: 'no_sentences' });
});

test('asked for another language, it says that it can’t translate', async () => {
  expect(() => extractiveWriter.check(fixture('manual'), { language: 'ja' })).toThrow('can’t translate');
  await expect(write(fixture('manual'), { language: 'ja' })).rejects.toMatchObject({
    code: 'cannot_translate',
  });
  expect((await write(fixture('manual'), { language: 'en' })).steps).toHaveLength(5);
});
