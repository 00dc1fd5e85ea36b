import PQueue from 'p-queue';
import type { Piscina } from 'piscina';
import { Failure } from '../failure.ts';
import type { Call, Outcome, Tasks } from './serve.ts';

export interface PoolLimits {
  threads: number;
  /** For one task, from the moment a thread is free for it. */
  timeoutMs: number;
  /** For one thread. A task is also stopped if the process grows by twice this while it runs. */
  heapMb: number;
  /** How long an idle thread is kept. */
  idleMs?: number;
}

export type Pool<T extends Tasks> = <Name extends keyof T & string>(
  task: Name,
  input: Parameters<T[Name]>[0],
  signal?: AbortSignal,
) => Promise<Awaited<ReturnType<T[Name]>>>;

const IDLE_MS = 30 * 60_000;
/** Threads for large inputs are seldom needed, and hold much memory. */
const LARGE_IDLE_MS = 2 * 60_000;
const WATCH_MS = 20;
/** As on Node 20. With Node 24's larger default, a thread can overshoot its limit so far that the process aborts. */
const YOUNG_HEAP_MB = 48;

/** The tasks being watched, in all pools. */
let watched = 0;

/**
 * Buffers, such as what a PDF inflates to, lie outside the heap and its limit. Only the process's size shows them.
 * That says what one task takes only while it runs alone, so a task's own lower allowance counts only then.
 */
function watchMemory(growthMb: number, allowance: Int32Array, onExcess: () => void): () => void {
  const megabytes = (): number => process.memoryUsage.rss() / 2 ** 20;
  const atStart = megabytes();
  let beforeAllowance = atStart;
  watched++;
  const timer = setInterval(() => {
    const size = megabytes();
    const allowed = watched === 1 ? Atomics.load(allowance, 0) : 0;
    if (allowed === 0) beforeAllowance = size;
    if (size > atStart + growthMb || size > beforeAllowance + allowed) onExcess();
  }, WATCH_MS);
  return () => {
    watched--;
    clearInterval(timer);
  };
}

/**
 * Runs a worker module's tasks off the event loop. Threads start on first use, and one that passes a limit
 * or whose task is aborted is stopped. `module` is a path under `dist/`, since threads run compiled code.
 */
export function createPool<T extends Tasks>(module: string, limits: PoolLimits): Pool<T> {
  const turns = new PQueue({ concurrency: limits.threads });
  const running = new Set<AbortController>();
  let threads: Promise<Piscina<Call, Outcome>> | undefined;

  async function start(): Promise<Piscina<Call, Outcome>> {
    const { Piscina } = await import('piscina');
    const piscina = new Piscina<Call, Outcome>({
      filename: new URL(`../../dist/${module}`, import.meta.url).href,
      minThreads: 0,
      maxThreads: limits.threads,
      idleTimeout: limits.idleMs ?? IDLE_MS,
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: limits.heapMb, maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
    });
    // A thread that can't load its module fails outside any task. Unheard, that would end the process.
    return piscina.on('error', (error) => {
      for (const stop of running) stop.abort(error);
    });
  }

  async function run(call: Call, signal?: AbortSignal): Promise<Outcome> {
    threads ??= start();
    const stop = new AbortController();
    const abort = (): void => stop.abort(signal?.reason);
    const timer = setTimeout(() => stop.abort(new Failure('too_slow')), limits.timeoutMs);
    const unwatch = watchMemory(limits.heapMb * 2, call.allowance, () =>
      stop.abort(new Failure('too_heavy')),
    );
    signal?.addEventListener('abort', abort);
    running.add(stop);
    try {
      return await (await threads).run(call, { signal: stop.signal });
    } catch (error) {
      stop.signal.throwIfAborted();
      if ((error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY')
        throw new Failure('too_heavy');
      throw error;
    } finally {
      running.delete(stop);
      clearTimeout(timer);
      unwatch();
      signal?.removeEventListener('abort', abort);
    }
  }

  return async (task, input, signal) => {
    const allowance = new Int32Array(new SharedArrayBuffer(4));
    const outcome = await turns.add(() => run({ task, input, allowance }, signal), { signal });
    if ('failure' in outcome) throw Failure.from(outcome.failure);
    return outcome.value as never;
  };
}

/**
 * For work whose cost follows from its size: a thread for sizes up to each of `bounds`, and one for the rest, so
 * that nothing waits behind work far larger than itself.
 */
export function createPoolsBySize<T extends Tasks>(
  module: string,
  bounds: number[],
  limits: Pick<PoolLimits, 'timeoutMs' | 'heapMb'>,
): (size: number) => Pool<T> {
  const poolAt = (at: number): Pool<T> =>
    createPool<T>(module, { ...limits, threads: 1, idleMs: at === 0 ? IDLE_MS : LARGE_IDLE_MS });
  const [pools, largest] = [bounds.map((_, at) => poolAt(at)), poolAt(bounds.length)];
  return (size) => pools[bounds.findIndex((bound) => size <= bound)] ?? largest;
}
