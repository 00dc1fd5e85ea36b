// Times the upgrade from format 0001, the Home tab's queries and the expiry, on a large SQLite database.
// Usage: npx tsx bench/large-store.ts [SUMMARIES]. It needs about 20 KB of temporary disk for each summary.
import { statSync } from 'node:fs';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { openDatabase, sqlitePath } from '../src/store/database.ts';
import { expire } from '../src/store/expiry.ts';
import { createStore } from '../src/store/store.ts';
import { scratchDatabase } from '../test/support/database.ts';
import { storeAsFormat0001 } from '../test/support/formats.ts';

const SUMMARIES = Number(process.argv[2] ?? 200_000);
const CHAIN_BYTES = 7500;
const YEAR_MS = 365 * 86_400_000;

const scratch = await scratchDatabase('');
const dataDir = scratch.settings.COD_DATA_DIR;
const table: Record<string, object> = {};

async function measure<T>(name: string, work: () => Promise<T>): Promise<T> {
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  await sleep(5);
  const [started, cpu] = [performance.now(), process.cpuUsage()];
  const result = await work();
  const [ms, { user, system }] = [performance.now() - started, process.cpuUsage(cpu)];
  await sleep(5);
  delay.disable();
  table[name] = {
    ms: Math.round(ms),
    'CPU ms': Math.round((user + system) / 1000),
    'longest stall, ms': Math.round(delay.max / 1e6),
    'file MB': Math.round(statSync(sqlitePath(dataDir)).size / 1e6),
  };
  return result;
}

try {
  const old = await openDatabase({ dataDir });
  await storeAsFormat0001(old);
  // A year of cards by 200 people, with a vote on every other one.
  await sql
    .raw(`with recursive numbers(n) as (select 1 union all select n + 1 from numbers where n < ${SUMMARIES})
      insert into requests (workspace, id, delivery_key, user_id, status, ask, heading, chain, places, cache_key, chain_id, counted, asked_at)
      select workspace, printf('j%07d', n), n, 'U' || (n % 200), status, ask, heading, chain || printf('%${CHAIN_BYTES}s', ''), places,
        hex(randomblob(20)), printf('j%07d', n), 1, ${Date.now() - YEAR_MS} + n * ${YEAR_MS / SUMMARIES}
      from numbers, requests where id = 'r1'`)
    .execute(old);
  await sql`insert into votes (workspace, chain_id, user_id, step)
    select workspace, id, user_id, rowid % 5 + 1 from requests where rowid % 2 = 0`.execute(old);
  await measure('format 0001', () => old.destroy());

  const db = await measure('upgrade', () => openDatabase({ dataDir }));
  const { votes, jobs, leases } = createStore(db, 'T1');
  await measure('first expiry', () => expire(db));
  await measure('later expiry', () => expire(db));
  await measure('Home: votes', votes.tally);
  await measure('Home: recent', () => jobs.recent('U7', ['summary'], 5));
  await measure('sweep', leases.pending);
  await measure('dropping a tenth', () => expire(db, 328));
  await db.destroy();
} finally {
  await scratch.drop();
}
console.table(table);
