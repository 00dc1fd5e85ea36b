import { setImmediate as nextTurn } from 'node:timers/promises';
import { dayOf } from '../model/budget.ts';
import { emptyLog } from './database.ts';
import { MARK_DAYS } from './marks.ts';
import { HAS_SUMMARY } from './summaries.ts';
import type { Database } from './tables.ts';
import { deleteOrphanedVotes } from './votes.ts';

const DAY_MS = 24 * 60 * 60_000;
/** SQLite runs on the event loop, so no statement touches more jobs than this. */
const BATCH = 100;

/** Hands `change` one batch of jobs after another, until it has left none that `find` finds. Returns how many there were. */
async function inBatches(
  find: { limit(count: number): { execute(): Promise<{ id: string }[]> } },
  change: (ids: string[]) => Promise<unknown>,
): Promise<number> {
  for (let count = 0; ; await nextTurn()) {
    const ids = (await find.limit(BATCH).execute()).map(({ id }) => id);
    if (ids.length === 0) return count;
    await change(ids);
    count += ids.length;
  }
}

/** Deletes jobs with their summaries, and the votes of any chain that no other job holds. */
async function deleteJobs(db: Database, ids: string[]): Promise<void> {
  await db.transaction().execute(async (transaction) => {
    const chains = transaction
      .selectFrom('summaries')
      .select(['workspace', 'chain_id'])
      .where('job_id', 'in', ids);
    const held = await chains.execute();
    await transaction.deleteFrom('requests').where('id', 'in', ids).execute();
    await deleteOrphanedVotes(transaction, held);
  });
}

/**
 * Removes what has outlived its use, in every workspace: one that no process serves any more expires too.
 * A job that is to stay is marked `kept` at two days old, so that each pass looks only at the last two days' jobs.
 */
export async function expire(db: Database, retainDays?: number, now = Date.now()): Promise<void> {
  const daysAgo = (days: number): number => now - days * DAY_MS;
  const olderThan = (days: number, kept = 0) =>
    db.selectFrom('requests').select('id').where('kept', '=', kept).where('asked_at', '<', daysAgo(days));
  const change = (ids: string[]) => db.updateTable('requests').where('id', 'in', ids);

  // Slack may redeliver an event for a day, so even an empty job's key is kept for two.
  const settled = (days: number, kept = 0) =>
    olderThan(Math.max(2, days), kept).where('status', '!=', 'pending');
  // A week is long enough for a job to be answered after a weekend's outage.
  await inBatches(olderThan(7).where('status', '=', 'pending').where('clicked_at', '<', daysAgo(7)), (ids) =>
    change(ids).set({ status: 'failed', lease: null, input: null, response_url: null }).execute(),
  );
  await inBatches(settled(2), async (ids) => {
    // A job with a message in Slack stays too, so that the message can be deleted.
    await db
      .deleteFrom('requests')
      .where('id', 'in', ids)
      .where('places', '=', '{}')
      .where(({ not }) => not(HAS_SUMMARY))
      .execute();
    await change(ids).set({ kept: 1, input: null, response_url: null }).execute();
  });
  await inBatches(olderThan(1).where('status', '=', 'failed').where('input', 'is not', null), (ids) =>
    change(ids).set({ input: null, response_url: null }).execute(),
  );

  if (retainDays !== undefined) {
    await inBatches(settled(retainDays, 1), (ids) => deleteJobs(db, ids));
    await db
      .deleteFrom('spending')
      .where('day', '<', dayOf(daysAgo(retainDays)))
      .execute();
  }
  await db.deleteFrom('marks').where('marked_at', '<', daysAgo(MARK_DAYS)).execute();
  await db
    .deleteFrom('claims')
    .where(({ not, exists, selectFrom }) =>
      not(
        exists(
          selectFrom('requests')
            .select('id')
            .whereRef('id', '=', 'claims.request_id')
            .where('status', '=', 'pending'),
        ),
      ),
    )
    .execute();
}

/** Deletes all that is stored under one person's id, in every workspace. Returns how many jobs were theirs. */
export async function erasePerson(db: Database, user: string): Promise<number> {
  for (const table of ['digests', 'watches', 'votes', 'preferences', 'caught_up', 'spending'] as const)
    await db.deleteFrom(table).where('user_id', '=', user).execute();
  const count = await inBatches(db.selectFrom('requests').select('id').where('user_id', '=', user), (ids) =>
    deleteJobs(db, ids),
  );
  await emptyLog(db);
  return count;
}
