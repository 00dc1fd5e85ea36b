import type { Refused } from '../api/gate.ts';
import { plainText } from '../workspace/plain-text.ts';
import type { Workspace } from '../workspace/workspace.ts';

const RECENT = 8;

type Falsy = undefined | null | false | 0 | '';

/** Resolves with the first truthy result of `look`, which runs now and after each change. */
export type WaitFor = <T>(look: () => T | Falsy, timeoutMs?: number) => Promise<T>;

export interface Waiting {
  waitFor: WaitFor;
  /** Tells everyone who waits to look again. */
  wake(): void;
}

export function createWaiting(workspace: Workspace, refusals: Refused[]): Waiting {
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
          late.message += `\n${transcript(workspace, refusals)}`;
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

/** The latest messages and refusals, which usually explain why a wait timed out. */
function transcript(workspace: Workspace, refusals: Refused[]): string {
  const lines = workspace
    .all()
    .slice(-RECENT)
    .map((message) => {
      const author = workspace.directory.user(message.user)?.name ?? message.bot_id;
      const where = `${message.channel}${message.thread_ts ? ' thread' : ''}${message.visibleTo ? ' ephemeral' : ''}`;
      return `${author} (${where}): ${JSON.stringify(plainText(message).slice(0, 600))}`;
    });
  const refused = refusals.slice(-RECENT).map((refusal) => `Refused: ${JSON.stringify(refusal)}`);
  return [...lines, ...refused].join('\n');
}
