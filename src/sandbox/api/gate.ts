import { setTimeout as sleep } from 'node:timers/promises';
import { json, type Reply } from '../server.ts';
import type { Args } from './args.ts';
import { Refusal } from './refusal.ts';

/** What goes wrong with one call. A delay comes first, and combines with any of the others. */
export interface Fault {
  delayMs?: number;
  status?: 429 | 500;
  /** Seconds, with status 429. 1 by default. */
  retryAfter?: number;
  /** A Slack error code, such as `is_archived`. */
  error?: string;
  /** Closes the connection before or after the call takes effect. */
  drop?: 'before' | 'after';
}

/** Sees every Web API call, and each post to a `response_url` under the method name `response_url`. */
export type FaultHook = (method: string, args: Args) => Fault | undefined;

export interface Refused {
  method: string;
  error: string;
  details: Record<string, unknown>;
}

export function tooManyRequests(seconds: number): Reply {
  return { ...json({ ok: false, error: 'ratelimited' }, { 'retry-after': String(seconds) }), status: 429 };
}

/** Every call passes here, to meet its injected fault and to have a refusal recorded. */
export class Gate {
  hook: FaultHook | undefined;
  readonly refusals: Refused[] = [];

  async pass(
    method: string,
    args: Args,
    run: () => Reply,
    refused: (refusal: Refusal) => Reply,
  ): Promise<Reply | 'drop'> {
    const fault = this.hook?.(method, args) ?? {};
    if (fault.delayMs) await sleep(fault.delayMs, undefined, { ref: false });
    if (fault.drop === 'before') return 'drop';
    if (fault.status === 429) return tooManyRequests(fault.retryAfter ?? 1);
    if (fault.status) return { status: fault.status, body: 'Internal Server Error' };
    if (fault.error) return refused(new Refusal(fault.error));
    const reply = this.record(method, run, refused);
    return fault.drop ? 'drop' : reply;
  }

  record<T>(method: string, run: () => T, refused: (refusal: Refusal) => T): T {
    try {
      return run();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.refusals.push({ method, error: error.message, details: error.details });
      return refused(error);
    }
  }
}
