import type { Log } from '../ops/log.ts';
import { LEASE_MS, type Lease } from '../store/leases.ts';
import type { Request } from '../store/request.ts';
import type { Changes } from '../store/rows.ts';

/** One run at a request. */
export interface Job {
  /** The request as last saved. */
  request: Request;
  /** Throws once the request belongs to another run, so that whatever follows a save is done by one run only. */
  save(changes: Changes): Promise<void>;
  /** Aborted when the request is lost to another run, or is being handed back. */
  signal: AbortSignal;
  log: Log;
}

const MAX_BACKOFF_MS = 5 * 60_000;

/** Does `work` while keeping the lease alive. Work that doesn't finish is left for a later run. */
export async function runJob(
  lease: Lease,
  stop: AbortController,
  log: Log,
  work: (job: Job) => Promise<void>,
): Promise<void> {
  const { request } = lease;
  const expectHeld = (held: boolean): void => {
    if (!held) stop.abort(new Error('The request was taken by another run'));
  };
  const heartbeat = setInterval(() => {
    lease.renew().then(expectHeld, (error) => log.warn({ error }, 'lease not renewed'));
  }, LEASE_MS / 4);

  async function save(changes: Changes): Promise<void> {
    if (await lease.save(changes)) return;
    expectHeld(false);
    stop.signal.throwIfAborted();
  }

  try {
    await work({ request, save, signal: stop.signal, log });
  } catch (error) {
    if (stop.signal.aborted) {
      log.info('handed back');
      await lease.release(0, { attempts: request.attempts - 1 });
    } else {
      log.error({ error, attempts: request.attempts }, 'not answered; will try again');
      await lease.release(Math.min(500 * 2 ** request.attempts, MAX_BACKOFF_MS));
    }
  } finally {
    clearInterval(heartbeat);
  }
}
