import { setTimeout as sleep } from 'node:timers/promises';
import PQueue from 'p-queue';
import { createPool, type PoolLimits } from './pool.ts';
import type { Tasks } from './serve.ts';

export interface FairLimits extends PoolLimits {
  /** A task that runs for longer than this is a long one. Long tasks get half of the threads. */
  shortMs: number;
}

/** `owner` is the person whom the task is for. Without one, it counts as a person of its own. */
export type FairPool<T extends Tasks> = <Name extends keyof T & string>(
  task: Name,
  input: Parameters<T[Name]>[0],
  signal?: AbortSignal,
  owner?: string,
) => Promise<Awaited<ReturnType<T[Name]>>>;

type Owner = string | symbol;

/** Runs `places` things at once, and one at a time for each owner, so that owners take turns. */
function createLine(places: number) {
  const shared = new PQueue({ concurrency: places });
  const owned = new Map<Owner, PQueue>();
  return {
    hasRoomFor: (owner: Owner): boolean => !owned.has(owner) && owned.size < places,
    add<T>(owner: Owner, work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
      const own = owned.get(owner) ?? new PQueue({ concurrency: 1 }).on('idle', () => owned.delete(owner));
      owned.set(owner, own);
      return own.add(() => shared.add(work, { signal }), { signal });
    },
  };
}

/**
 * A pool for work whose cost can't be told from its size, as a small file can take a minute to parse. Every task
 * starts as a short one. One that turns out long carries on if there is a place for it, and is otherwise stopped,
 * to start again when there is.
 */
export function createFairPool<T extends Tasks>(module: string, limits: FairLimits): FairPool<T> {
  const pool = createPool<T>(module, limits);
  const [short, long] = [createLine(limits.threads / 2), createLine(limits.threads / 2)];

  return async (task, input, signal, person) => {
    const owner = person ?? Symbol();

    // The result is wrapped so that the short line's place is free before a long task ends.
    async function tryAsShort() {
      const stop = new AbortController();
      const result = pool(task, input, AbortSignal.any(signal ? [signal, stop.signal] : [stop.signal]));
      const ended = Promise.allSettled([result]);
      if (await Promise.race([ended, sleep(limits.shortMs, false, { ref: false })])) return { result };
      if (long.hasRoomFor(owner)) {
        void long.add(owner, () => ended);
        return { result };
      }
      stop.abort();
      await ended;
      return undefined;
    }

    const tried = await short.add(owner, tryAsShort, signal);
    return (tried?.result ?? long.add(owner, () => pool(task, input, signal), signal)) as never;
  };
}
