import { Migrator, sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '../../src/store/database.ts';
import * as initial from '../../src/store/migrations/0001-initial.ts';
import { createStore } from '../../src/store/store.ts';
import { openStore } from './harness.ts';

// What each released format wrote, to the letter. These never change: a new format adds its own.
const FORMAT_0001 = [
  `insert into requests (workspace, id, delivery_key, user_id, status, ask, locale, heading, chain, places, cache_key,
     chain_id, counted, deleted, attempts, retries, lease_until, asked_at, clicked_at)
   values ('T1', 'r1', 'trigger 1', 'U1', 'done', '{"via":"command","channel":"C1","options":{"step":3}}', 'ja',
     '{"title":"Ferry","words":300,"link":"https://example.com/","restricted":true}',
     '{"stage":"final","writer":"model","language":"en","unit":"words","condensed":false,"steps":[{"step":1,"summary":"Kestrel sails.","added":["Kestrel"],"entities":1,"words":2,"tokens":3,"density":0.333,"unsupported":[],"sources":[{"sentence":"Kestrel sails.","support":["It sails."]}]}]}',
     '{"card":{"channel":"C1","ts":"1.000002"}}', 'k', 'c', 1, 0, 1, 0, 0, 1798897124916, 0)`,
  `insert into votes (workspace, chain_id, user_id, step) values ('T1', 'c', 'U1', 4)`,
  `insert into preferences (workspace, user_id, step, language) values ('T1', 'U1', 2, 'ja')`,
];

test('what format 0001 stored opens whole', async () => {
  const { db, config } = await openStore();
  for (const { name } of await db.introspection.getTables({ withInternalKyselyTables: true }))
    await db.schema.dropTable(name).execute();
  await new Migrator({
    db,
    provider: { getMigrations: async () => ({ '0001-initial': initial }) },
  }).migrateToLatest();
  for (const statement of FORMAT_0001) await sql.raw(statement).execute(db);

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
    { summary: 'Kestrel sails.', sources: [{ support: ['It sails.'] }] },
  ]);
  expect(await summaries.cached('k')).toMatchObject({ chainId: 'c' });
  expect([await votes.all(), await preferences.get('U1')]).toEqual([[4], { step: 2, language: 'ja' }]);
});
