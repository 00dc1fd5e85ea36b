import { HAS_SUMMARY } from './summaries.ts';
import type { Database } from './tables.ts';

/** Notes that something has had its card, such as a message that several people react to. */
export interface Marks {
  /** Gives a key to a job, unless one that took it in the last week has a summary or is still at work. */
  take(key: string, jobId: string): Promise<boolean>;
  /** Remembers that a message was deleted, for work on it that is under way or whose event comes late. */
  noteDeleted(message: string): Promise<void>;
  isAnyDeleted(messages: string[]): Promise<boolean>;
}

export const MARK_DAYS = 7;

const deletionKey = (message: string): string => `deleted ${message}`;

export function createMarks(db: Database, workspace: string): Marks {
  return {
    async take(key, jobId) {
      const now = Date.now();
      const holder = db
        .selectFrom('requests')
        .select('id')
        .where(({ eb, or }) => or([eb('status', '=', 'pending'), HAS_SUMMARY]))
        .where('deleted', '=', 0);
      await db
        .deleteFrom('marks')
        .where((eb) => eb.and({ workspace, key }))
        .where(({ eb, or, not, exists, ref }) =>
          or([
            eb('marked_at', '<', now - MARK_DAYS * 86_400_000),
            not(exists(holder.where('id', '=', ref('marks.job_id')))),
          ]),
        )
        .execute();
      const row = await db
        .insertInto('marks')
        .values({ workspace, key, job_id: jobId, marked_at: now })
        // An update that changes nothing, so that the standing mark is returned.
        .onConflict((conflict) => conflict.columns(['workspace', 'key']).doUpdateSet({ workspace }))
        .returning('job_id')
        .executeTakeFirstOrThrow();
      return row.job_id === jobId;
    },

    async noteDeleted(message) {
      await db
        .insertInto('marks')
        .values({ workspace, key: deletionKey(message), job_id: '', marked_at: Date.now() })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    },

    async isAnyDeleted(messages) {
      if (messages.length === 0) return false;
      const found = db
        .selectFrom('marks')
        .select('key')
        .where('workspace', '=', workspace)
        .where('key', 'in', messages.map(deletionKey));
      return (await found.executeTakeFirst()) !== undefined;
    },
  };
}
