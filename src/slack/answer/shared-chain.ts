import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Chain } from '../../density/chain.ts';
import type { Run } from '../../queue/run.ts';
import { digestOf } from '../../sources/digest.ts';
import type { Source } from '../../sources/source.ts';
import type { Store } from '../../store/store.ts';
import type { Summary } from '../../store/summaries.ts';
import { targetFor } from '../../writers/target.ts';
import type { WriteOptions, Writer } from '../../writers/writer.ts';
import type { Bot } from '../bot.ts';

const POLL_MS = 50;

/** Covers whatever the writer sees. */
export function cacheKey({ fingerprint }: Writer, source: Source, options: WriteOptions): string {
  const { language, length } = targetFor(source, options);
  const { title, kind, omitted } = source;
  return createHash('sha256')
    .update(
      JSON.stringify([fingerprint, language, length, options.focus, title, kind, omitted, digestOf(source)]),
    )
    .digest('base64url');
}

/** Yields another job's summary as it is stored. Returns whether there was any. */
async function* follow(
  { claims, summaries }: Store,
  key: string,
  writerId: string,
  signal: AbortSignal,
): AsyncGenerator<Summary, boolean> {
  let seen: Chain | undefined;
  for (let writing = true; writing && seen?.stage !== 'final'; ) {
    await sleep(POLL_MS, undefined, { signal });
    writing = (await claims.writerOf(key)) === writerId;
    const summary = await summaries.of(writerId);
    // A writer that is being retried still holds its last, broken chain.
    if (!summary || (writing && summary.chain.defect === 'interrupted')) continue;
    if (summary.chain.stage === seen?.stage && summary.chain.steps.length === seen.steps.length) continue;
    seen = summary.chain;
    yield summary;
  }
  return seen !== undefined;
}

/**
 * Yields the summary of a source: from the cache, from a job on any replica that is writing it now, or from the
 * writer. It may end short of a final chain, when the job that it followed did.
 */
export async function* sharedChain(
  { store, metrics }: Pick<Bot, 'store' | 'metrics'>,
  { job, signal }: Run,
  key: string,
  write: () => AsyncGenerator<Chain>,
): AsyncGenerator<Summary> {
  const { claims, summaries } = store;
  let cached = await summaries.cached(key);
  while (!cached) {
    const writerId = await claims.claim(key, job.id);
    if (writerId !== job.id) {
      if (yield* follow(store, key, writerId, signal)) return metrics.cache.inc({ result: 'shared' });
      continue;
    }
    try {
      // The last writer may have finished between the look-up and the claim.
      cached = await summaries.cached(key);
      if (cached) break;
      metrics.cache.inc({ result: 'miss' });
      for await (const chain of write()) {
        const isWhole = chain.stage === 'final' && !chain.defect;
        yield { chainId: job.id, chain, cacheKey: isWhole ? key : null };
      }
      return;
    } finally {
      await claims.release(key, job.id);
    }
  }
  metrics.cache.inc({ result: 'hit' });
  yield cached;
}
