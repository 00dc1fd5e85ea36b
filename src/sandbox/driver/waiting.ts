type Falsy = undefined | null | false | 0 | '';

/** Resolves with the first truthy result of `look`, which runs now and after each change. */
export type WaitFor = <T>(look: () => T | Falsy, timeoutMs?: number) => Promise<T>;

export interface Waiting {
  waitFor: WaitFor;
  /** Tells everyone who waits to look again. */
  wake(): void;
}

/** `describe` says what was on screen when a wait timed out. */
export function createWaiting(describe: () => string): Waiting {
  const checks = new Set<() => void>();
  return {
    wake() {
      for (const check of checks) check();
    },
    waitFor: (look, timeoutMs = 20_000) =>
      new Promise((resolve, reject) => {
        // Made here so that its stack points at the caller.
        const late = new Error(`Waited ${timeoutMs} ms for ${look}`);
        const timer = setTimeout(() => {
          late.message += `\n${describe()}`;
          finish(() => reject(late));
        }, timeoutMs).unref();
        function finish(settle: () => void): void {
          clearTimeout(timer);
          checks.delete(check);
          settle();
        }
        function check(): void {
          try {
            const found = look();
            if (found) finish(() => resolve(found));
          } catch (error) {
            finish(() => reject(error));
          }
        }
        checks.add(check);
        check();
      }),
  };
}
