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
  let hasBackground = false;
  let soon: NodeJS.Timeout | undefined;
  let submitted: string[] = [];
  let queue: Queue | undefined;
  let pause: NodeJS.Timeout | undefined;
  let sweeper: NodeJS.Timeout | undefined;
  const onError = (error: unknown): void => log.error({ error }, 'queue error');

  /** Background jobs reach the queue only here, and only when they would wait behind nobody and hold nobody up. */
  async function sweep(): Promise<void> {
    const pending = await leases.pending();
    const asked = pending.filter(({ background }) => !background);
    const unasked = pending.filter(({ background }) => background);
    unfinished = new Set(asked.map(({ id }) => id));
    if (running.size < concurrency && !asked.some(({ free }) => free)) onProgress?.();
    hasBackground = unasked.length > 0;
    const places = Math.min(
      Math.ceil(concurrency * BACKGROUND_SHARE),
      concurrency - asked.filter(({ held, free }) => held || free).length,
    );
    const room = Math.max(0, places - unasked.filter(({ held }) => held).length);
    const ready = [...asked.filter(({ free }) => free), ...unasked.filter(({ free }) => free).slice(0, room)];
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
    queue?.add(submitted).catch(onError);
    submitted = [];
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
          if (hasBackground) sweepSoon();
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
      if (submitted.push(id) === 1) pause = setTimeout(flush, PAUSE_MS);
      else if (submitted.length < MAX_BURST) pause?.refresh();
    },

    backlog: () => unfinished.size,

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
