import type { Database } from './tables.ts';

const DAY_MS = 24 * 60 * 60_000;

/** Removes what has outlived its use, in every workspace: one that no process serves any more expires too. */
export async function expire(db: Database, now = Date.now()): Promise<void> {
  // Input is kept a day, for Retry. What could not be delivered in a day is given up.
  await db
    .updateTable('requests')
    .set({ status: 'failed', input: null, response_url: null, lease: null })
    .where('asked_at', '<', now - DAY_MS)
    .where('input', 'is not', null)
    .execute();
  // Slack may redeliver an event for a day, so even an empty request's key is kept for two.
  await db
    .deleteFrom('requests')
    .where('chain', 'is', null)
    .where('asked_at', '<', now - 2 * DAY_MS)
    .where('clicked_at', '<', now - 2 * DAY_MS)
    .execute();
  await db
    .deleteFrom('claims')
    .where('request_id', 'not in', db.selectFrom('requests').select('id').where('status', '=', 'pending'))
    .execute();
}
