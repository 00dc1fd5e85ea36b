import { Migrator, sql } from 'kysely';
import * as initial from '../../src/store/migrations/0001-initial.ts';
import type { Database } from '../../src/store/tables.ts';

// What each released format wrote, to the letter. These never change: a new format adds its own.

const step0001 = (step: number, summary: string): string =>
  `{"step":${step},"summary":"${summary}","added":["Kestrel"],"entities":1,"words":2,"tokens":3,"density":0.333,"unsupported":[],"sources":[{"sentence":"${summary}","support":["It sails at six."]}]}`;

/** Replaces a database's content with a finished card, a vote and a preference in format 0001. */
export async function storeAsFormat0001(
  db: Database,
  {
    id = 'r1',
    workspace = 'T1',
    user = 'U1',
    places = '{"card":{"channel":"C1","ts":"1.000002"}}',
    locale = 'en',
    ask = '{"via":"command","channel":"C1","options":{"step":3}}',
  } = {},
): Promise<void> {
  for (const name of ['summaries', 'quotations']) await db.schema.dropTable(name).execute();
  for (const { name } of await db.introspection.getTables({ withInternalKyselyTables: true }))
    await db.schema.dropTable(name).ifExists().execute();
  await new Migrator({
    db,
    provider: { getMigrations: async () => ({ '0001-initial': initial }) },
  }).migrateToLatest();
  const steps = [
    step0001(1, 'Kestrel sails.'),
    step0001(2, 'Kestrel sails daily.'),
    step0001(3, 'Kestrel sails at six.'),
  ];
  const statements = [
    `insert into requests (workspace, id, delivery_key, user_id, status, ask, locale, heading, chain, places, cache_key,
       chain_id, counted, deleted, attempts, retries, lease_until, asked_at, clicked_at)
     values ('${workspace}', '${id}', 'trigger 1', '${user}', 'done', '${ask}', '${locale}',
       '{"title":"Ferry","words":300,"link":"https://example.com/","restricted":true}',
       '{"stage":"final","writer":"model","language":"en","unit":"words","condensed":false,"steps":[${steps}]}',
       '${places}', 'k', 'c', 1, 0, 1, 0, 0, 1798897124916, 0)`,
    `insert into votes (workspace, chain_id, user_id, step) values ('${workspace}', 'c', '${user}', 3)`,
    `insert into preferences (workspace, user_id, step, language) values ('${workspace}', '${user}', 2, 'ja')`,
  ];
  for (const statement of statements) await sql.raw(statement).execute(db);
}
