import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { Failure } from '../failure.ts';
import type { FailureCode } from '../phrases/failures.ts';
import { createPool } from '../workers/pool.ts';
import type { DownloadOptions } from './download.ts';
import type { Extracted } from './extracted.ts';
import { checkLabels, type RawDocument } from './format.ts';
import { MAX_BYTES, MAX_TEXT_BYTES, PARSE_HEAP_MB, PARSE_TIMEOUT_MS } from './limits.ts';
import { locateText, nameInLink } from './links.ts';
import { sourceText } from './passages.ts';
import { checkSize, collect } from './size.ts';
import type { Source } from './source.ts';
import type { tasks } from './worker.ts';

// The second thread starts only when the first is busy, so that one long PDF doesn't hold up everyone else.
const inWorker = createPool<typeof tasks>('sources/worker.js', {
  threads: 2,
  timeoutMs: PARSE_TIMEOUT_MS,
  heapMb: PARSE_HEAP_MB,
});

const FILE_FAILURES: Record<string, FailureCode> = {
  ENOENT: 'file_not_found',
  ENOTDIR: 'file_not_found',
  ENAMETOOLONG: 'file_not_found',
  EISDIR: 'file_is_folder',
};

/** Reads pasted text. */
export async function readText(text: string, signal?: AbortSignal): Promise<Source> {
  checkSize(Buffer.byteLength(text), MAX_TEXT_BYTES);
  return inWorker('readText', text, signal);
}

/** Reads what is in passages already, as a thread's messages are. */
export async function readPassages(extracted: Extracted, signal?: AbortSignal): Promise<Source> {
  checkSize(Buffer.byteLength(sourceText(extracted)), MAX_TEXT_BYTES);
  return inWorker('readPassages', extracted, signal);
}

/** Reads an upload or standard input. */
export async function readDocument(document: RawDocument, signal?: AbortSignal): Promise<Source> {
  checkLabels(document);
  checkSize(document.bytes.length, MAX_BYTES);
  return inWorker('readDocument', document, signal);
}

export async function readFile(path: string, signal?: AbortSignal): Promise<Source> {
  const name = basename(path);
  checkLabels({ name });
  return readDocument({ bytes: await load(path), name }, signal);
}

export async function readLink(
  link: string,
  options: Omit<DownloadOptions, 'headersFor'>,
): Promise<Source & { privateHost: boolean }> {
  const location = locateText(link);
  const [{ bytes, contentType, url, privateHost }] = await Promise.all([
    import('./download.ts').then(({ download }) => download(location, options)),
    // Waiting for this means that the page goes to the thread just warmed, and doesn't start a second one.
    inWorker('warmUp', undefined, options.signal),
  ]);
  const source = await readDocument({ bytes, contentType, name: nameInLink(url) }, options.signal);
  return { ...source, privateHost };
}

async function load(path: string): Promise<Uint8Array> {
  try {
    checkSize((await stat(path)).size, MAX_BYTES);
    // A pipe reports no size, so the limit applies while reading too.
    return await collect(createReadStream(path), MAX_BYTES);
  } catch (error) {
    if (error instanceof Failure) throw error;
    const code = FILE_FAILURES[(error as NodeJS.ErrnoException).code ?? ''] ?? 'file_unreadable';
    throw new Failure(code, { path }, { cause: error });
  }
}
