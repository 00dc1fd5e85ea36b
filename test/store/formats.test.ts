import { expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '../../src/store/database.ts';
import { createStore } from '../../src/store/store.ts';
import { storeAsFormat0001 } from '../support/formats.ts';
import { openStore } from './harness.ts';

test('what format 0001 stored opens whole', async () => {
  const { db, config } = await openStore();
  await storeAsFormat0001(db, { locale: 'ja' });

  const upgraded = await openDatabase(config);
  onTestFinished(() => upgraded.destroy());
  const { jobs, summaries, votes, preferences } = createStore(upgraded, 'T1');
  expect(await jobs.get('r1')).toMatchObject({
    locale: 'ja',
    askedAt: 1798897124916,
    heading: { title: 'Ferry', link: 'https://example.com/', restricted: true },
    places: { card: { channel: 'C1', ts: '1.000002' } },
  });
  expect((await summaries.of('r1')).chain.steps).toMatchObject([
    { summary: 'Kestrel sails.', sources: [{ support: ['It sails at six.'] }] },
    { step: 2 },
    { step: 3 },
  ]);
  expect(await summaries.cached('k')).toMatchObject({ chainId: 'c' });
  expect([await votes.tally(), await preferences.get('U1')]).toEqual([
    [0, 0, 1, 0, 0],
    { step: 2, language: 'ja' },
  ]);
});

test.each([
  ['a mention that started its thread', '"via":"message","messageTs":"1.000001"', ['r1']],
  ['a mention in a thread, whose source may be elsewhere', '"via":"message","messageTs":"2.000001"', []],
  ['a shortcut, which may have been used on a reply', '"via":"shortcut"', []],
])('format 0001 names the source of a card, or doesn’t: %s', async (_, fields, expected) => {
  const { db, config } = await openStore();
  await storeAsFormat0001(db, { ask: `{${fields},"channel":"C1","threadTs":"1.000001","options":{}}` });

  const upgraded = await openDatabase(config);
  onTestFinished(() => upgraded.destroy());
  const { jobs } = createStore(upgraded, 'T1');
  expect((await jobs.madeFrom('C1/p1000001')).map(({ id }) => id)).toEqual(expected);
  expect(await jobs.madeFrom('C1/p2000001')).toEqual([]);
});
