import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { Failure } from '../failure.ts';
import type { FailureCode } from '../phrases/failures.ts';
import { createFairPool, type FairPool } from '../workers/fair-pool.ts';
import { createPool } from '../workers/pool.ts';
import { noteDigest } from './digest.ts';
import type { DownloadOptions } from './download.ts';
import { checkLabels } from './extract.ts';
import type { Extracted } from './extracted.ts';
import { MAX_BYTES, MAX_TEXT_BYTES, PARSE_HEAP_MB, PARSE_TIMEOUT_MS } from './limits.ts';
import { type Location, locateText } from './links.ts';
import { sourceText } from './passages.ts';
import type { RawDocument } from './readers/readers.ts';
import { checkSize, collect } from './size.ts';
import type { Source } from './source.ts';
import type { Digested, tasks } from './worker.ts';

const WORKER = 'sources/worker.js';
const LIMITS = { timeoutMs: PARSE_TIMEOUT_MS, heapMb: PARSE_HEAP_MB };
/** Text of this length is read in milliseconds, whatever it holds. */
const SHORT_TEXT = 100_000;

// Threads start only when the others are busy.
const forDocuments = createFairPool<typeof tasks>(WORKER, { ...LIMITS, threads: 4, shortMs: 2000 });
const forShortText = createPool<typeof tasks>(WORKER, { ...LIMITS, threads: 1 });

const forText = (characters: number): FairPool<typeof tasks> =>
  characters <= SHORT_TEXT ? forShortText : forDocuments;

function received({ source, digest }: Digested): Source {
  noteDigest(source, digest);
  return source;
}

const FILE_FAILURES: Record<string, FailureCode> = {
  ENOENT: 'file_not_found',
  ENOTDIR: 'file_not_found',
  ENAMETOOLONG: 'file_not_found',
  EISDIR: 'file_is_folder',
};

/** How a site answers for a document that isn't public. */
const WITHHELD = new Set<FailureCode>(['link_refused', 'link_not_found', 'too_many_redirects']);

type LinkOptions = Omit<DownloadOptions, 'headersFor'> & { owner?: string };
type LinkSource = Source & { privateHost: boolean };

/** Reads pasted text. Here and below, `owner` is who asked: people take turns at the threads. */
export async function readText(text: string, signal?: AbortSignal, owner?: string): Promise<Source> {
  checkSize(Buffer.byteLength(text), MAX_TEXT_BYTES);
  return received(await forText(text.length)('readText', text, signal, owner));
}

/** Reads what is in passages already, as a thread's messages are. */
export async function readPassages(
  extracted: Extracted,
  signal?: AbortSignal,
  owner?: string,
): Promise<Source> {
  const text = sourceText(extracted);
  checkSize(Buffer.byteLength(text), MAX_TEXT_BYTES);
  return received(await forText(text.length)('readPassages', extracted, signal, owner));
}

/** Reads an upload or standard input. */
export async function readDocument(
  document: RawDocument,
  signal?: AbortSignal,
  owner?: string,
): Promise<Source> {
  checkLabels(document);
  checkSize(document.bytes.length, MAX_BYTES);
  return received(await forDocuments('readDocument', document, signal, owner));
}

export async function readFile(path: string, signal?: AbortSignal): Promise<Source> {
  const name = basename(path);
  checkLabels({ name });
  return readDocument({ bytes: await load(path), name }, signal);
}

export async function readLink(link: string, options: LinkOptions): Promise<LinkSource> {
  return readLocation(locateText(link), options);
}

export async function readLocation(
  { url, kind, ifPrivate }: Location,
  options: LinkOptions,
): Promise<LinkSource> {
  const [{ bytes, contentType, name, privateHost }] = await Promise.all([
    import('./download.ts').then(({ download }) => download(url, options)),
    // Waiting for this means that the page goes to the thread just warmed, and doesn't start a second one.
    forDocuments('warmUp', undefined, options.signal, options.owner),
  ]).catch((error) => {
    throw ifPrivate && error instanceof Failure && WITHHELD.has(error.code) ? new Failure(ifPrivate) : error;
  });
  // These sites send a document as a file, so a web page in its place is their sign-in page.
  if (ifPrivate && contentType.includes('text/html')) throw new Failure(ifPrivate);
  const source = await readDocument({ bytes, contentType, name }, options.signal, options.owner);
  return { ...source, kind: kind ?? source.kind, privateHost };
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
