import { setTimeout as sleep } from 'node:timers/promises';
import type { Log } from '../ops/log.ts';
import type { Leases } from '../store/leases.ts';
import { createInProcessQueue } from './in-process.ts';
import type { Queue } from './queue.ts';
import { type Run, runLeased } from './run.ts';

/** Sees to it that every stored job is worked on by one run at a time, until it is finished. */
export interface Dispatcher {
  start(work: (run: Run) => Promise<void>): Promise<void>;
  /** Says that a job was just stored. Were this call lost, the next sweep would find the job. */
  submit(id: string, priority?: 'background'): void;
  /** Unfinished jobs that people are waiting for, on all replicas: as of the last sweep, plus this one's changes since. */
  backlog(): number;
  /** How many of those one person asked for, as of the last sweep. */
  backlogOf(user: string): number;
  /** Lets running work finish for `graceMs`, then hands the rest back. */
  stop(graceMs: number): Promise<void>;
}

interface DispatcherOptions {
  leases: Leases;
  workspace: string;
  concurrency: number;
  databaseUrl?: string;
  /** Called when a run begins, and at each sweep that finds a place free and nobody waiting for it. */
  onProgress?: () => void;
  log: Log;
}

const SWEEP_MS = 2000;
const PAUSE_MS = 4;
const SOON_MS = 50;
const MAX_BURST = 250;
/** The share of the places that background jobs may take. */
const BACKGROUND_SHARE = 0.25;
/** The share of the places that one person's jobs may take. The rest are free for whoever comes next. */
const PERSONAL_SHARE = 0.75;

type Pending = Awaited<ReturnType<Leases['pending']>>;

/** The free jobs that leave nobody with more than `most` places: everyone's first, then everyone's second, and so on. */
function withinShares(jobs: Pending, most: number): Pending {
  const taken = new Map<string, number>();
  const inTurn = [...jobs.filter(({ held }) => held), ...jobs.filter(({ free }) => free)].map((job) => {
    const turn = (taken.get(job.user) ?? 0) + 1;
    taken.set(job.user, turn);
    return { ...job, turn };
  });
  return inTurn.filter(({ free, turn }) => free && turn <= most).sort((a, b) => a.turn - b.turn);
}

export function createDispatcher({
  leases,
  workspace,
  concurrency,
  databaseUrl,
  onProgress,
  log,
}: DispatcherOptions): Dispatcher {
  const running = new Set<AbortController>();
  let unfinished = new Set<string>();
  let asked: Pending = [];
  let hasDeferred = false;
  let soon: NodeJS.Timeout | undefined;
  let submitted = 0;
  let queue: Queue | undefined;
  let pause: NodeJS.Timeout | undefined;
  let sweeper: NodeJS.Timeout | undefined;
  const onError = (error: unknown): void => log.error({ error }, 'queue error');

  /** Jobs reach the queue only here, and background ones only when they would wait behind nobody and hold nobody up. */
  async function sweep(): Promise<void> {
    const pending = await leases.pending();
    asked = pending.filter(({ background }) => !background);
    const unasked = pending.filter(({ background }) => background);
    unfinished = new Set(asked.map(({ id }) => id));
    if (running.size < concurrency && !asked.some(({ free }) => free)) onProgress?.();
    const due = withinShares(asked, Math.max(1, Math.floor(concurrency * PERSONAL_SHARE)));
    hasDeferred = unasked.length > 0 || due.length < asked.filter(({ free }) => free).length;
    const places = Math.min(
      Math.ceil(concurrency * BACKGROUND_SHARE),
      concurrency - asked.filter(({ held, free }) => held || free).length,
    );
    const room = Math.max(0, places - unasked.filter(({ held }) => held).length);
    const ready = [...due, ...unasked.filter(({ free }) => free).slice(0, room)];
    await queue?.add(ready.map(({ id }) => id));
  }

  function sweepSoon(): void {
    if (!queue) return;
    soon ??= setTimeout(() => {
      soon = undefined;
      sweep().catch(onError);
    }, SOON_MS);
  }

  function flush(): void {
    submitted = 0;
    if (queue) sweep().catch(onError);
  }

  return {
    async start(work) {
      async function answer(id: string): Promise<void> {
        const stop = new AbortController();
        running.add(stop);
        try {
          const lease = await leases.take(id);
          onProgress?.();
          if (lease) await runLeased(lease, stop, log.child({ request: id }), work);
        } catch (error) {
          onError(error);
        } finally {
          running.delete(stop);
          unfinished.delete(id);
          if (hasDeferred) sweepSoon();
        }
      }
      const options = { run: answer, concurrency };
      if (databaseUrl) {
        const { createPostgresQueue } = await import('./bullmq.ts');
        queue = await createPostgresQueue({ ...options, databaseUrl, name: workspace, onError, log });
      } else queue = createInProcessQueue(options);
      await sweep();
      sweeper = setInterval(() => sweep().catch(onError), SWEEP_MS);
    },

    submit(id, priority) {
      if (priority === 'background') return sweepSoon();
      unfinished.add(id);
      // A burst is acknowledged before work on it starts: the queue hears of it when arrivals pause.
      if (++submitted === 1) pause = setTimeout(flush, PAUSE_MS);
      else if (submitted < MAX_BURST) pause?.refresh();
    },

    backlog: () => unfinished.size,
    backlogOf: (user) => asked.filter((job) => job.user === user).length,

    async stop(graceMs) {
      clearInterval(sweeper);
      clearTimeout(soon);
      const closed = queue?.close();
      queue = undefined;
      await Promise.race([closed, sleep(graceMs, undefined, { ref: false })]);
      for (const stop of running) stop.abort(new Error('The process is stopping'));
      await closed;
    },
  };
}
