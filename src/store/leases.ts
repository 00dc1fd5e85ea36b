import { randomUUID } from 'node:crypto';
import type { Job } from './job.ts';
import { type Changes, toColumns, toJob } from './rows.ts';
import { quotedMessages, type Summary } from './summaries.ts';
import type { Database } from './tables.ts';

/** The right to answer one job. It lapses unless renewed, and then any replica may take the job. */
export interface Lease {
  /** The job as last saved. */
  readonly job: Job;
  /** Each of these is false, and changes nothing, once the job belongs to another run. */
  save(changes: Changes, summary?: Summary): Promise<boolean>;
  renew(): Promise<boolean>;
  release(afterMs: number, changes?: Changes): Promise<boolean>;
}

/** An unfinished job. One that is neither `free` nor `held` is waiting out a delay after a failed run. */
export interface PendingJob {
  id: string;
  user: string;
  /** Whether it can be taken. */
  free: boolean;
  /** Whether it is being run. */
  held: boolean;
  /** Whether nobody is waiting for it. */
  background: boolean;
}

export interface Leases {
  take(id: string): Promise<Lease | undefined>;
  /** Oldest first. */
  pending(): Promise<PendingJob[]>;
}

export const LEASE_MS = 10_000;

export function createLeases(db: Database, workspace: string): Leases {
  return {
    async take(id) {
      const lease = randomUUID();
      const change = db.updateTable('requests').where('workspace', '=', workspace).where('id', '=', id);
      const row = await change
        .set((eb) => ({ lease, lease_until: Date.now() + LEASE_MS, attempts: eb('attempts', '+', 1) }))
        .where('status', '=', 'pending')
        .where('lease_until', '<=', Date.now())
        .returningAll()
        .executeTakeFirst();
      if (!row) return undefined;

      const job = toJob(row);
      const update = (changes: Changes, forMs: number, holder: string | null = lease) =>
        change
          .set({ ...toColumns(changes), lease: holder, lease_until: Date.now() + forMs })
          .where('lease', '=', lease);

      async function write(changes: Changes, forMs: number, holder?: null): Promise<boolean> {
        const { numUpdatedRows } = await update(changes, forMs, holder).executeTakeFirstOrThrow();
        Object.assign(job, changes);
        return numUpdatedRows > 0n;
      }

      // In one transaction with the check of the lease, so that a deleted summary is never written back.
      const writeWithSummary = (changes: Changes, { chain, chainId, cacheKey }: Summary): Promise<boolean> =>
        db.transaction().execute(async (transaction) => {
          if (!(await transaction.executeQuery(update(changes, LEASE_MS))).numAffectedRows) return false;
          const columns = { chain_id: chainId, cache_key: cacheKey, chain: JSON.stringify(chain) };
          await transaction
            .insertInto('summaries')
            .values({ workspace, job_id: id, ...columns })
            .onConflict((conflict) => conflict.column('job_id').doUpdateSet(columns))
            .execute();
          const quoted = quotedMessages(chain).map((message) => ({ workspace, job_id: id, message }));
          if (quoted.length > 0)
            await transaction
              .insertInto('quotations')
              .values(quoted)
              .onConflict((conflict) => conflict.doNothing())
              .execute();
          Object.assign(job, changes);
          return true;
        });

      return {
        job,
        save: (changes, summary) => (summary ? writeWithSummary(changes, summary) : write(changes, LEASE_MS)),
        renew: () => write({}, LEASE_MS),
        release: (afterMs, changes = {}) => write(changes, afterMs, null),
      };
    },

    async pending() {
      const rows = await db
        .selectFrom('requests')
        .select(['id', 'user_id', 'lease', 'lease_until', 'background'])
        .where('workspace', '=', workspace)
        .where('status', '=', 'pending')
        .orderBy('asked_at')
        .execute();
      return rows.map((row) => ({
        id: row.id,
        user: row.user_id,
        free: row.lease_until <= Date.now(),
        held: row.lease !== null && row.lease_until > Date.now(),
        background: row.background === 1,
      }));
    },
  };
}
