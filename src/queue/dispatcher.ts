import { setTimeout as sleep } from 'node:timers/promises';
import type { Log } from '../ops/log.ts';
import type { Leases, PendingJob } from '../store/leases.ts';
import { createInProcessQueue, type Queue } from './queue.ts';
import { type Run, runLeased } from './run.ts';
import { jobsToStart } from './shares.ts';

/** Sees to it that every stored job is worked on by one run at a time, until it is finished. */
export interface Dispatcher {
  start(work: (run: Run) => Promise<void>): Promise<void>;
  /** Says that a job was just stored. Were this call lost, the next sweep would find the job. */
  submit(id: string, priority?: 'background'): void;
  /** Unfinished jobs that people are waiting for, on all replicas: as of the last sweep, plus this one's changes since. */
  backlog(): number;
  /** Whether someone is waiting for a place. */
  isBusy(): boolean;
  /** Whether new jobs should be turned away: anyone's, or this person's. */
  isFull(user?: string): boolean;
  /** Lets running work finish for `graceMs`, then hands the rest back. */
  stop(graceMs: number): Promise<void>;
}

interface DispatcherOptions {
  leases: Leases;
  workspace: string;
  concurrency: number;
  databaseUrl?: string;
  /** Called when a run begins, and at each sweep that finds a place free and nobody waiting for it. */
  onActivity?: () => void;
  log: Log;
}

const SWEEP_MS = 2000;
/** How long a sweep for held-back jobs waits, so that one serves several. */
const SOON_MS = 50;
/** A burst is acknowledged before work on it starts: it is swept once arrivals pause this long, or reach `most`. */
const BURST = { pauseMs: 4, most: 250 };
/** One person's limit is lower, so that they can't have everyone else refused. */
const MAX_BACKLOG = { all: 1000, own: 250 };

export function createDispatcher({
  leases,
  workspace,
  concurrency,
  databaseUrl,
  onActivity,
  log,
}: DispatcherOptions): Dispatcher {
  const running = new Set<AbortController>();
  let queue: Queue | undefined;
  /** The jobs that people were waiting for at the last sweep. */
  let asked: PendingJob[] = [];
  /** Their ids, with this process's changes since. */
  let backlog = new Set<string>();
  /** Whether the last sweep left jobs that could start when one ends. */
  let hasHeldBack = false;
  let isStopping = false;
  let burstSize = 0;
  const timers: Partial<Record<'sweep' | 'soon' | 'burst', NodeJS.Timeout>> = {};
  const onError = (error: unknown): void => log.error({ error }, 'queue error');

  /** Reads the unfinished jobs from the store and queues those whose turn it is. No job is queued in any other way. */
  async function sweep(): Promise<void> {
    if (!queue) return;
    const pending = await leases.pending();
    asked = pending.filter(({ background }) => !background);
    backlog = new Set(asked.map(({ id }) => id));
    if (running.size < concurrency && !asked.some(({ free }) => free)) onActivity?.();
    const ready = jobsToStart(pending, concurrency);
    hasHeldBack = asked.length < pending.length || ready.length < asked.filter(({ free }) => free).length;
    await queue?.add(ready.map(({ id }) => id));
  }

  function sweepSoon(): void {
    timers.soon ??= setTimeout(() => {
      timers.soon = undefined;
      sweep().catch(onError);
    }, SOON_MS);
  }

  function sweepAfterBurst(): void {
    if (++burstSize === 1) {
      timers.burst = setTimeout(() => {
        burstSize = 0;
        sweep().catch(onError);
      }, BURST.pauseMs);
    } else if (burstSize < BURST.most) timers.burst?.refresh();
  }

  return {
    async start(work) {
      async function run(id: string): Promise<void> {
        // BullMQ may hand over a job that it was fetching when it was told to close.
        if (isStopping) return;
        const stop = new AbortController();
        running.add(stop);
        try {
          const lease = await leases.take(id);
          onActivity?.();
          if (lease) await runLeased(lease, stop, log.child({ request: id }), work);
        } catch (error) {
          onError(error);
        } finally {
          running.delete(stop);
          backlog.delete(id);
          if (hasHeldBack) sweepSoon();
        }
      }
      const options = { run, concurrency };
      if (databaseUrl) {
        const { createPostgresQueue } = await import('./bullmq.ts');
        queue = await createPostgresQueue({ ...options, databaseUrl, name: workspace, onError, log });
      } else queue = createInProcessQueue(options);
      await sweep();
      timers.sweep = setInterval(() => sweep().catch(onError), SWEEP_MS);
    },

    submit(id, priority) {
      if (priority === 'background') return sweepSoon();
      backlog.add(id);
      sweepAfterBurst();
    },

    backlog: () => backlog.size,
    isBusy: () => backlog.size > concurrency,
    isFull: (user) =>
      backlog.size >= MAX_BACKLOG.all || asked.filter((job) => job.user === user).length >= MAX_BACKLOG.own,

    async stop(graceMs) {
      isStopping = true;
      for (const timer of Object.values(timers)) clearTimeout(timer);
      const closed = queue?.close();
      queue = undefined;
      await Promise.race([closed, sleep(graceMs, undefined, { ref: false })]);
      for (const stop of running) stop.abort(new Error('The process is stopping'));
      await closed;
    },
  };
}
