// For what is too long for one call, and so is read in parts.
import PQueue from 'p-queue';
import { mapInTurns } from '../workers/turns.ts';

export const PARALLEL_CALLS = 4;

/** Runs of items, in order. Each holds as many as fit in `tokens`, and at least one. */
export async function pack<T>(items: T[], tokensOf: (items: T[]) => number, tokens: number): Promise<T[][]> {
  const parts: T[][] = [];
  let filled = Number.POSITIVE_INFINITY;
  await mapInTurns(items, (item) => {
    const cost = tokensOf([item]);
    if (filled + cost > tokens) {
      parts.push([]);
      filled = 0;
    }
    parts.at(-1)?.push(item);
    filled += cost;
  });
  return parts;
}

/** Makes a call for each part. One failure ends the others, since a result must not silently miss a part. */
export async function callForEach<Part, Result>(
  parts: Part[],
  call: (part: Part, signal: AbortSignal) => Promise<Result>,
  outer?: AbortSignal,
): Promise<Result[]> {
  const failed = new AbortController();
  const signal = AbortSignal.any(outer ? [outer, failed.signal] : [failed.signal]);
  const results: Result[] = [];
  // Every call has ended, and reported its cost, before a failure is thrown.
  await new PQueue({ concurrency: PARALLEL_CALLS }).addAll(
    parts.map((part, at) => async () => {
      try {
        if (!signal.aborted) results[at] = await call(part, signal);
      } catch (error) {
        failed.abort(error);
      }
    }),
  );
  signal.throwIfAborted();
  return results;
}
