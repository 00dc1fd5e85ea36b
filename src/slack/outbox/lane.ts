import { setTimeout as sleep } from 'node:timers/promises';
import { classify, Limited } from './errors.ts';

/** The calls that share one of Slack's rate limits. */
export interface Lane {
  readonly limited: boolean;
  /** Makes a call, waiting out rate limits unless `patient` is false. A call that has left is never abandoned; one that hasn't throws the signal's reason. */
  send<T>(call: () => Promise<T>, options: { signal?: AbortSignal; patient?: boolean }): Promise<T>;
}

export function createLane(): Lane {
  let opensAt = 0;
  // After a 429, calls go one at a time and in order, rather than all at once to be refused again.
  let line: Promise<unknown> | undefined;

  async function attempt<T>(call: () => Promise<T>): Promise<T> {
    try {
      return await call();
    } catch (thrown) {
      const error = classify(thrown);
      if (error instanceof Limited) opensAt = Math.max(opensAt, Date.now() + error.seconds * 1000);
      throw error;
    }
  }

  async function untilAccepted<T>(call: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    for (;;) {
      while (Date.now() < opensAt && !signal?.aborted)
        await settled(sleep(opensAt - Date.now(), undefined, { signal }));
      signal?.throwIfAborted();
      try {
        return await attempt(call);
      } catch (error) {
        if (!(error instanceof Limited)) throw error;
      }
    }
  }

  async function inLine<T>(call: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    const ahead = line;
    const turn = settled(ahead, signal).then(() => untilAccepted(call, signal));
    const mine: Promise<unknown> = Promise.allSettled([ahead, turn]).then(() => {
      if (line === mine) line = undefined;
    });
    line = mine;
    return turn;
  }

  const limited = (): boolean => line !== undefined || Date.now() < opensAt;

  return {
    get limited() {
      return limited();
    },
    async send(call, { signal, patient = true }) {
      signal?.throwIfAborted();
      if (limited() && patient) return inLine(call, signal);
      try {
        return await attempt(call);
      } catch (error) {
        if (error instanceof Limited && patient) return inLine(call, signal);
        throw error;
      }
    },
  };
}

/** Resolves when `promise` settles or `signal` aborts. */
function settled(promise: Promise<unknown> | undefined, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      signal?.removeEventListener('abort', done);
      resolve();
    };
    signal?.addEventListener('abort', done);
    if (signal?.aborted) done();
    Promise.resolve(promise).then(done, done);
  });
}
