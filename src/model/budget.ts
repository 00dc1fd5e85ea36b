import { Failure } from '../failure.ts';
import type { Usage } from './completion.ts';

/** In tokens, input and output together. Zero means no limit. */
export interface Limits {
  requestTokens: number;
  dailyTokens: number;
}

/** Tokens spent so far: on one request with its retries, by its asker today, and by the workspace today. */
export interface Totals {
  request: number;
  person: number;
  workspace: number;
}

/** Adds to what one request has spent, or takes back with negative numbers. Resolves to the totals after that. */
export type Ledger = (usage: Usage) => Promise<Totals>;

export interface Budget {
  /** Throws unless this many more tokens are within every limit. */
  afford(tokens: number): Promise<void>;
  /** Books the most that a call could cost, or throws. The function returned corrects that to what it did cost. */
  reserve(most: Usage): Promise<(actual: Usage) => Promise<void>>;
}

/** So that one person can't use up everyone's day. */
const PERSON_SHARE = 0.25;
const HOUR_MS = 60 * 60_000;
const DAY_MS = 24 * HOUR_MS;

export const NOTHING: Usage = { inputTokens: 0, outputTokens: 0 };

/** Days are counted in UTC, as `2027-03-05`. */
export const dayOf = (time: number): string => new Date(time).toISOString().slice(0, 10);

const minus = (a: Usage, b: Usage): Usage => ({
  inputTokens: a.inputTokens - b.inputTokens,
  outputTokens: a.outputTokens - b.outputTokens,
});

/** For a request that is stored nowhere, as on the command line. */
function ledgerInMemory(): Ledger {
  let request = 0;
  return async ({ inputTokens, outputTokens }) => {
    request += inputTokens + outputTokens;
    return { request, person: 0, workspace: 0 };
  };
}

export function createBudget({ requestTokens, dailyTokens }: Limits, ledger?: Ledger): Budget {
  const book = ledger ?? ledgerInMemory();
  const share = ledger ? Math.ceil(dailyTokens * PERSON_SHARE) : 0;

  function excess({ request, person, workspace }: Totals, more: number): Failure | undefined {
    const passes = (spent: number, limit: number): boolean => limit > 0 && spent + more > limit;
    // What no day has room for is not worth waiting for.
    const [most = 0] = [requestTokens, share].filter(Boolean).sort((a, b) => a - b);
    if (passes(request, most)) return new Failure('request_tokens', { tokens: request + more, limit: most });
    const hours = Math.ceil((DAY_MS - (Date.now() % DAY_MS)) / HOUR_MS);
    if (passes(person, share)) return new Failure('person_tokens', { limit: share, hours });
    return ledger && passes(workspace, dailyTokens)
      ? new Failure('daily_tokens', { limit: dailyTokens, hours })
      : undefined;
  }

  return {
    async afford(tokens) {
      const failure = excess(await book(NOTHING), tokens);
      if (failure) throw failure;
    },

    // Booking before looking means that replicas can't pass a limit together, and that a crash errs on the safe side.
    async reserve(most) {
      const failure = excess(await book(most), 0);
      const settle = (actual: Usage): Promise<void> => book(minus(actual, most)).then(() => {});
      if (!failure) return settle;
      await settle(NOTHING);
      throw failure;
    },
  };
}
