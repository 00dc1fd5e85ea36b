import { loadConfig } from '../config.ts';
import { formatTable } from '../evaluation/table.ts';
import { Failure } from '../failure.ts';
import { dayOf } from '../model/budget.ts';
import { parseNumber } from '../options.ts';
import { openDatabase } from '../store/database.ts';
import { erasePerson } from '../store/expiry.ts';
import { type UsageRow, usageSince } from '../store/spending.ts';
import type { Database } from '../store/tables.ts';

const DAY_MS = 24 * 60 * 60_000;

async function withDatabase<T>(use: (db: Database) => Promise<T>): Promise<T> {
  const db = await openDatabase(loadConfig());
  return use(db).finally(() => db.destroy());
}

function table(heading: string, rows: UsageRow[]): string {
  const cells = rows.map(({ name, requests, inputTokens, outputTokens }) =>
    [name, requests, inputTokens, outputTokens].map((cell) => cell.toLocaleString('en')),
  );
  return formatTable([heading, 'Requests', 'Tokens in', 'Tokens out'], cells);
}

export async function usage(flags: { days: string; workspace?: string; json?: boolean }): Promise<void> {
  const from = dayOf(Date.now() - (parseNumber('--days', flags.days, 1, 3650) - 1) * DAY_MS);
  const { days, people, channels } = await withDatabase((db) => usageSince(db, from, flags.workspace));
  if (flags.json) console.log(JSON.stringify({ days, people, channels }, null, 2));
  else if (days.length === 0)
    console.log(`No requests since ${from}. If there were, check COD_DATA_DIR and DATABASE_URL.`);
  else
    console.log([table('Day (UTC)', days), table('Person', people), table('Channel', channels)].join('\n\n'));
}

export async function erase(user: string): Promise<void> {
  if (!/^[UW][A-Z\d]+$/.test(user)) throw new Failure('bad_user');
  const count = await withDatabase((db) => erasePerson(db, user));
  console.log(
    `Erased ${count} ${count === 1 ? 'request' : 'requests'} of ${user}, with their summaries, votes, settings and usage.`,
  );
}
