import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Chain } from '../../density/chain.ts';
import type { Job } from '../../queue/job.ts';
import { sourceText } from '../../sources/passages.ts';
import type { Source } from '../../sources/source.ts';
import { targetFor } from '../../writers/target.ts';
import type { WriteOptions } from '../../writers/writer.ts';
import type { Bot } from '../bot.ts';

const POLL_MS = 50;

export function cacheKey({ writer }: Bot, source: Source, options: WriteOptions): string {
  const { language, length } = targetFor(source, options);
  return createHash('sha256')
    .update(JSON.stringify([writer.fingerprint, language, length, sourceText(source)]))
    .digest('base64url');
}

/** Yields another request's chain as it is stored. Returns whether there was any. */
async function* follow(
  { store }: Bot,
  { signal }: Job,
  key: string,
  writerId: string,
): AsyncGenerator<Chain, boolean> {
  let seen: Chain | undefined;
  for (let writing = true; writing && seen?.stage !== 'final'; ) {
    await sleep(POLL_MS, undefined, { signal });
    writing = (await store.cache.writerOf(key)) === writerId;
    const chain = (await store.requests.get(writerId))?.chain;
    if (!chain || (chain.stage === seen?.stage && chain.steps.length === seen.steps.length)) continue;
    seen = chain;
    yield chain;
  }
  return seen !== undefined;
}

/**
 * Yields the chain for a source: from the cache, from a request on any replica that is writing it now, or
 * from the writer. It may end short of a final chain, when the request that it followed did.
 */
export async function* sharedChain(
  bot: Bot,
  job: Job,
  key: string,
  write: () => AsyncGenerator<Chain>,
): AsyncGenerator<Chain> {
  const { cache } = bot.store;
  const { id } = job.request;
  let cached = await cache.find(key);
  while (!cached) {
    const writerId = await cache.claim(key, id);
    if (writerId !== id) {
      if (yield* follow(bot, job, key, writerId)) return bot.metrics.cache.inc({ result: 'shared' });
      continue;
    }
    try {
      // The last writer may have finished between the look-up and the claim.
      cached = await cache.find(key);
      if (cached) break;
      bot.metrics.cache.inc({ result: 'miss' });
      return yield* write();
    } finally {
      await cache.release(key, id);
    }
  }
  bot.metrics.cache.inc({ result: 'hit' });
  yield cached;
}
