import { MARK_DAYS } from './marks.ts';
import type { Database } from './tables.ts';

const DAY_MS = 24 * 60 * 60_000;

/** Removes what has outlived its use, in every workspace: one that no process serves any more expires too. */
export async function expire(db: Database, now = Date.now()): Promise<void> {
  const daysAgo = (days: number): number => now - days * DAY_MS;
  // Long enough for a job to be answered after a weekend's outage.
  await db
    .updateTable('requests')
    .set({ status: 'failed', lease: null })
    .where('status', '=', 'pending')
    .where('asked_at', '<', daysAgo(7))
    .where('clicked_at', '<', daysAgo(7))
    .execute();
  await db
    .updateTable('requests')
    .set({ input: null, response_url: null })
    .where('status', '=', 'failed')
    .where('input', 'is not', null)
    .where('asked_at', '<', daysAgo(1))
    .execute();
  // Slack may redeliver an event for a day, so even an empty request's key is kept for two.
  await db
    .deleteFrom('requests')
    .where('status', '!=', 'pending')
    // A job with a message in Slack stays, so that the message can be deleted.
    .where('places', '=', '{}')
    .where(({ not, exists, selectFrom }) =>
      not(exists(selectFrom('summaries').select('job_id').whereRef('job_id', '=', 'requests.id'))),
    )
    .where('asked_at', '<', daysAgo(2))
    .where('clicked_at', '<', daysAgo(2))
    .execute();
  await db.deleteFrom('marks').where('marked_at', '<', daysAgo(MARK_DAYS)).execute();
  await db
    .deleteFrom('claims')
    .where('request_id', 'not in', db.selectFrom('requests').select('id').where('status', '=', 'pending'))
    .execute();
}
