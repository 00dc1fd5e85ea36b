import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import { assess, keyEntities, prepare, splitText } from '../../src/writers/analysis.ts';
import { sourceOf } from '../support/sources.ts';

const drafts = [{ missing: [], summary: 'The ferry sails to Bergen.' }];

async function unsupported(text: string, signal?: AbortSignal): Promise<string[] | undefined> {
  return (await assess({ source: sourceOf(text), language: 'en', drafts }, signal)).steps[0]?.unsupported;
}

test('the same summary is judged against each source on its own', async () => {
  expect(await unsupported('It sails to Bergen.')).toEqual([]);
  expect(await unsupported('It sails to Tromso.')).toEqual(['Bergen']);
  expect(await unsupported('It sails to Bergen.')).toEqual([]);
});

test('the dictionaries stay off the main thread', async () => {
  await prepare({ source: sourceOf('It sails to Bergen.'), language: 'ja' });
  expect(
    Object.keys(createRequire(import.meta.url).cache).filter((path) => /compromise|lindera/.test(path)),
  ).toEqual([]);
});

test('an abort ends that request with its reason and leaves the others alone', async () => {
  const stop = new AbortController();
  const [aborted, other] = [unsupported('To Oslo.', stop.signal), unsupported('To Bodo.')];
  stop.abort(new Error('changed my mind'));
  await expect(aborted).rejects.toThrow('changed my mind');
  await expect(unsupported('To Oslo.', stop.signal)).rejects.toThrow('changed my mind');
  expect(await other).toEqual(['Bergen']);
});

test('key entities start with the main subject, name it once and reach the last page', async () => {
  const middle = Array.from({ length: 300 }, (_, at) =>
    at % 50 === 0 ? 'Crews say Lindqvist sailed.' : 'The sea was calm.',
  );
  const source = sourceOf(
    ['The ferry belongs to Mara Lindqvist.', ...middle, 'It was sold for $4.5 million.'].join(' '),
  );
  const entities = await keyEntities({ source, language: 'ja', count: 5 });
  expect(entities).toEqual(['Mara Lindqvist', '$4.5 million']);
});

test('a source is split into parts that join to give it back', async () => {
  const parts = ['The first paragraph.\n\n', 'The second one.'];
  expect(await splitText({ text: parts.join(''), maxCharacters: 30 })).toEqual(parts);
});

test('the same words in another place are cited with their own place', async () => {
  for (const page of [1, 2]) {
    const source = { ...sourceOf(''), passages: [{ text: 'It sails to Bergen.', place: { page } }] };
    expect((await assess({ source, language: 'en', drafts })).steps[0]?.sources[0]?.places).toEqual([
      { page },
    ]);
  }
});

test('a source that its thread has forgotten is sent again', async () => {
  const subject = { source: sourceOf('It sails to Tromso.'), language: 'en' };
  await prepare(subject);
  for (let other = 0; other < 20; other++) await unsupported(`It has ${other} decks.`);
  expect((await assess({ ...subject, drafts })).steps[0]?.unsupported).toEqual(['Bergen']);
});

test('a small source is measured while a large one is being indexed', async () => {
  await unsupported('To Oslo.');
  const book = Array.from({ length: 20_000 }, (_, at) => `The ferry made crossing ${at} in calm seas.`);
  const large = unsupported(book.join(' ')).then(() => 'large');
  expect(await Promise.race([large, unsupported('To Bodo.').then(() => 'small')])).toBe('small');
  await large;
});
