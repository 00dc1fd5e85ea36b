import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { Log } from './log.ts';

/** Tells slow work from stuck work, by how long ago anything last happened. */
export interface Activity {
  /** Says that a request got further, or that none is being held up. */
  note(): void;
  isStalled(): boolean;
}

/** Longer than any one wait that is in order: a parse may take a minute, and a catch-up waits three on rate limits. */
const STALL_MS = 5 * 60_000;
const WRITE_TIMEOUT_MS = 5000;
const WRITE_INTERVAL_MS = 1000;

export function createActivity(modelSilenceMs = 0): Activity {
  let notedAt = performance.now();
  return {
    note() {
      notedAt = performance.now();
    },
    isStalled: () => performance.now() - notedAt > STALL_MS + modelSilenceMs,
  };
}

interface Signs {
  /** Rejects unless a request could be stored. */
  tryWrite: () => Promise<void>;
  isConnected: () => boolean;
  activity: Activity;
  log: Log;
}

/** Returns a function that lists what is wrong. However often it is called, it writes at most once a second. */
export function createHealthCheck({ tryWrite, isConnected, activity, log }: Signs): () => Promise<string[]> {
  const writes = new LRUCache<'last', boolean>({
    max: 1,
    ttl: WRITE_INTERVAL_MS,
    fetchMethod: () =>
      tryWrite().then(
        () => true,
        (error) => {
          log.error({ error }, 'requests cannot be stored');
          return false;
        },
      ),
  });

  return async () => {
    const canStore = await Promise.race([
      writes.fetch('last'),
      sleep(WRITE_TIMEOUT_MS, false, { ref: false }),
    ]);
    return [
      ...(canStore ? [] : ['requests cannot be stored']),
      ...(activity.isStalled() ? ['requests are not moving'] : []),
      ...(isConnected() ? [] : ['Slack is not connected']),
    ];
  };
}
