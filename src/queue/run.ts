import type { Log } from '../ops/log.ts';
import type { Job } from '../store/job.ts';
import { LEASE_MS, type Lease } from '../store/leases.ts';
import type { Changes } from '../store/rows.ts';
import type { Summary } from '../store/summaries.ts';

/** One run at a job. */
export interface Run {
  /** The job as last saved. */
  job: Job;
  /** Throws once the job belongs to another run, so that whatever follows a save is done by one run only. */
  save(changes: Changes, summary?: Summary): Promise<void>;
  /** Aborted when the job is lost to another run, or is being handed back. */
  signal: AbortSignal;
  log: Log;
}

const MAX_BACKOFF_MS = 5 * 60_000;

/** Does `work` while keeping the lease alive. Work that doesn't finish is left for a later run. */
export async function runLeased(
  lease: Lease,
  stop: AbortController,
  log: Log,
  work: (run: Run) => Promise<void>,
): Promise<void> {
  const { job } = lease;
  const expectHeld = (held: boolean): void => {
    if (!held) stop.abort(new Error('The job was taken by another run'));
  };
  const heartbeat = setInterval(() => {
    lease.renew().then(expectHeld, (error) => log.warn({ error }, 'lease not renewed'));
  }, LEASE_MS / 4);

  async function save(changes: Changes, summary?: Summary): Promise<void> {
    if (await lease.save(changes, summary)) return;
    expectHeld(false);
    stop.signal.throwIfAborted();
  }

  try {
    await work({ job, save, signal: stop.signal, log });
  } catch (error) {
    if (stop.signal.aborted) {
      log.info('handed back');
      await lease.release(0, { attempts: job.attempts - 1 });
    } else {
      log.error({ error, attempts: job.attempts }, 'not answered; will try again');
      await lease.release(Math.min(500 * 2 ** job.attempts, MAX_BACKOFF_MS));
    }
  } finally {
    clearInterval(heartbeat);
  }
}
