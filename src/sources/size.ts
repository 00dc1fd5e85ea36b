import { Failure } from '../failure.ts';
import { countWords } from '../text/length.ts';
import { MAX_LINES, MAX_PAGES, MAX_SOURCE_WORDS, MEGABYTE } from './limits.ts';

/** In characters, so that megabytes without a space can't pass for a few words. */
const LONGEST_MEAN_WORD = 15;
export const MAX_CHARACTERS: number = MAX_SOURCE_WORDS * LONGEST_MEAN_WORD;
const SAMPLE_CHARACTERS = 100_000;

export function checkSize(bytes: number, limit: number): void {
  if (bytes > limit) throw new Failure('too_large', { megabytes: limit / MEGABYTE });
}

export function checkPages(pages: number): void {
  if (pages > MAX_PAGES) throw new Failure('too_many_pages', { pages, limit: MAX_PAGES });
}

/** For formats whose parser spends its time by the line. */
export function checkLines(text: string | Buffer): void {
  let lines = 0;
  for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1))
    if (++lines > MAX_LINES) throw new Failure('too_many_lines', { limit: MAX_LINES });
}

/** A reader may call this with its count so far, so that it stops long before the end of a huge document. */
export function checkWords(words: number): void {
  if (words > MAX_SOURCE_WORDS) throw new Failure('too_long', { words, limit: MAX_SOURCE_WORDS });
}

/** Refuses text with too many characters to be within the word limit, without going through all of it. */
export function checkLength(text: string): void {
  if (text.length <= MAX_CHARACTERS) return;
  const wordsPerCharacter = countWords(text.slice(0, SAMPLE_CHARACTERS)) / SAMPLE_CHARACTERS;
  checkWords(Math.ceil(text.length * Math.max(wordsPerCharacter, 1 / LONGEST_MEAN_WORD)));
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
