import { emptyLog } from './database.ts';
import { createIntake, type NewJob } from './intake.ts';
import type { Job } from './job.ts';
import { toColumns, toJob } from './rows.ts';
import { HAS_SUMMARY } from './summaries.ts';
import type { Database } from './tables.ts';
import { deleteOrphanedVotes } from './votes.ts';

export interface Jobs {
  /** Returns the new job's id, or nothing when the key has been seen. */
  add(job: NewJob): Promise<string | undefined>;
  get(id: string): Promise<Job | undefined>;
  /** When the person's counted jobs before this one were made, newest first. */
  askedBefore(job: Job, since: number): Promise<number[]>;
  /** The person's latest jobs of these kinds that have a summary, newest first. */
  recent(user: string, kinds: Job['kind'][], limit: number): Promise<Job[]>;
  /** The jobs whose source is a message, or whose summary quotes it. */
  madeFrom(message: string): Promise<Job[]>;
  noteClick(id: string, step: number): Promise<void>;
  /** Puts a failed job back to work. False when an earlier click did so, or its input has expired. */
  reopen(id: string, retries: number, responseUrl: string): Promise<boolean>;
  /** Forgets what a job holds, and leaves it pending until its messages are removed. */
  erase(job: Job): Promise<void>;
}

export function createJobs(db: Database, workspace: string): Jobs {
  const all = db.selectFrom('requests').where('workspace', '=', workspace);
  const change = (id: string) =>
    db.updateTable('requests').where('workspace', '=', workspace).where('id', '=', id);
  // Clearing the lease also stops a run that is still sending the card that was clicked.
  const restart = { status: 'pending', attempts: 0, lease: null, lease_until: 0, kept: 0 };

  return {
    add: createIntake(db, workspace),

    async get(id) {
      const row = await all.selectAll().where('id', '=', id).executeTakeFirst();
      return row && toJob(row);
    },

    async askedBefore({ id, user, askedAt }, since) {
      const rows = await all
        .select('asked_at')
        .where('user_id', '=', user)
        .where('counted', '=', 1)
        .where('asked_at', '>', since)
        .where(({ eb, refTuple, tuple }) => eb(refTuple('asked_at', 'id'), '<', tuple(askedAt, id)))
        .orderBy('asked_at', 'desc')
        .execute();
      return rows.map((row) => row.asked_at);
    },

    async recent(user, kinds, limit) {
      const rows = await all
        .selectAll()
        .where('user_id', '=', user)
        .where('kind', 'in', kinds)
        // A card that a post of theirs got in a watched channel is not one that they asked for.
        .where(({ or, eb }) => or([eb('background', '=', 0), eb('kind', '=', 'catchup')]))
        .where(HAS_SUMMARY)
        .orderBy('asked_at', 'desc')
        .limit(limit)
        .execute();
      return rows.map(toJob);
    },

    async madeFrom(message) {
      const quoting = db
        .selectFrom('quotations')
        .select('job_id')
        .where((eb) => eb.and({ workspace, message }));
      const rows = await all
        .selectAll()
        .where('source_message', '=', message)
        .union(db.selectFrom('requests').selectAll().where('id', 'in', quoting))
        .execute();
      return rows.map(toJob);
    },

    async noteClick(id, step) {
      await change(id).set({ clicked_at: Date.now(), clicked_step: step }).execute();
    },

    async reopen(id, retries, responseUrl) {
      const { numUpdatedRows } = await change(id)
        .set({ ...restart, ...toColumns({ failure: null, responseUrl, counted: true }) })
        .set({ retries: retries + 1, asked_at: Date.now() })
        .where('retries', '=', retries)
        .where('failure', 'is not', null)
        .where('input', 'is not', null)
        .executeTakeFirstOrThrow();
      return numUpdatedRows > 0n;
    },

    async erase({ id, ask: { via, channel, threadTs } }) {
      const ask = { via, channel, threadTs, options: {} };
      const forgotten = toColumns({ ask, input: null, responseUrl: null, heading: null, failure: null });
      await db.transaction().execute(async (transaction) => {
        await transaction.executeQuery(
          change(id).set({ ...restart, ...forgotten, deleted: 1, clicked_at: Date.now() }),
        );
        await transaction.deleteFrom('quotations').where('job_id', '=', id).execute();
        const held = transaction
          .deleteFrom('summaries')
          .where('workspace', '=', workspace)
          .where('job_id', '=', id);
        await deleteOrphanedVotes(transaction, await held.returning(['workspace', 'chain_id']).execute());
      });
      await emptyLog(db);
    },
  };
}
