import { setTimeout as sleep } from 'node:timers/promises';
import { Limited } from './errors.ts';
import type { Outbox } from './outbox.ts';

/** Keeps count of the calls to each method, to tell when there is room for one that can wait. */
export interface Pace {
  note(method: string): void;
  hasSpare(method: string): boolean;
}

/** A call was given up, since there was no room for it in time. */
export class NoRoom extends Error {
  override readonly name = 'NoRoom';
}

/** Four fifths of Slack's limits. The rest, and whatever burst Slack allows beyond ours, is left to other requests. */
const SPARE_A_MINUTE: Record<string, number> = {
  'conversations.history': 40,
  'conversations.replies': 40,
  'users.info': 80,
  'users.list': 16,
};
const MINUTE_MS = 60_000;
/** Calls may run this far ahead of their pace. */
const BURST_MS = MINUTE_MS / 3;
const POLL_MS = 250;

export function createPace(): Pace {
  /** When each method's calls so far would have been made at its pace. */
  const paidAt = new Map<string, number>();
  return {
    note(method) {
      const [perMinute, now] = [SPARE_A_MINUTE[method], Date.now()];
      const from = Math.max(now, paidAt.get(method) ?? 0);
      if (perMinute) paidAt.set(method, Math.min(now + MINUTE_MS, from + MINUTE_MS / perMinute));
    },
    hasSpare: (method) => (paidAt.get(method) ?? 0) <= Date.now() + BURST_MS,
  };
}

/**
 * An outbox for reading in bulk. Its calls take only the room that others leave, and never join the line that
 * forms after a 429. One that would have to wait throws `NoRoom` once `mayWait` says no.
 */
export function sparing(outbox: Outbox, mayWait: () => boolean): Outbox {
  async function whenSpare<T>(
    hasSpare: () => boolean,
    call: () => Promise<T>,
    signal?: AbortSignal,
  ): Promise<T> {
    for (;;) {
      try {
        if (hasSpare()) return await call();
      } catch (error) {
        if (!(error instanceof Limited)) throw error;
      }
      if (!mayWait()) throw new NoRoom();
      await sleep(POLL_MS, undefined, { signal });
    }
  }
  return {
    ...outbox,
    call: (method, args, options) =>
      whenSpare(
        () => outbox.hasSpare(method),
        () => outbox.call(method, args, { ...options, patient: false }),
        options?.signal,
      ),
  };
}
