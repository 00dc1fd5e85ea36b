import { Failure } from '../failure.ts';
import { MAX_PAGES, MAX_SOURCE_WORDS, MEGABYTE } from './limits.ts';

export function checkSize(bytes: number, limit: number): void {
  if (bytes > limit) throw new Failure('too_large', { megabytes: limit / MEGABYTE });
}

export function checkPages(pages: number): void {
  if (pages > MAX_PAGES) throw new Failure('too_many_pages', { pages, limit: MAX_PAGES });
}

/** A reader may call this with its count so far, so that it stops long before the end of a huge document. */
export function checkWords(words: number): void {
  if (words > MAX_SOURCE_WORDS) throw new Failure('too_long', { words, limit: MAX_SOURCE_WORDS });
}

/** Gathers a stream, and stops it as soon as it passes the limit. */
export async function collect(chunks: AsyncIterable<Uint8Array>, limit: number): Promise<Uint8Array> {
  const parts: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    checkSize(size, limit);
    parts.push(chunk);
  }
  return Buffer.concat(parts);
}
