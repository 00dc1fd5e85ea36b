import { extname } from 'node:path';
import { Failure } from '../failure.ts';
import type { Extracted } from './extracted.ts';
import { plainText, type RawDocument, type Reader, readers } from './readers/readers.ts';

type Labels = Omit<RawDocument, 'bytes'>;

const START_BYTES = 1024;

/** Hands a document to the reader for its format. Its bytes count for more than its labels, which are often wrong. */
export async function extract(document: RawDocument): Promise<Extracted> {
  if (document.bytes.length === 0) throw new Failure('no_text');
  const start = startOf(document);
  const reader =
    readers.find(({ signature }) => signature?.test(start)) ??
    readerByLabels(document) ??
    readers.find(({ looks }) => looks?.test(start.replaceAll('\0', ''))) ??
    plainText;
  if ('refusal' in reader) throw new Failure(reader.refusal);
  if (reader === plainText && start.includes('\0') && !isLabelledText(document))
    throw new Failure('unsupported_type');
  return reader.read(document);
}

/** Refuses by name or type alone, so that a large video is turned away as a video and before it is loaded. */
export function checkLabels(labels: Labels): void {
  const reader = readerByLabels(labels);
  if (reader && 'refusal' in reader) throw new Failure(reader.refusal);
}

function readerByLabels({ name = '', contentType = '' }: Labels): Reader | undefined {
  return (
    readers.find(({ type }) => type?.test(contentType.trim().toLowerCase())) ??
    readers.find(({ extension }) => extension?.test(extname(name).toLowerCase()))
  );
}

function isLabelledText({ name = '', contentType = '' }: Labels): boolean {
  return /^text\//i.test(contentType) || /\.txt$/i.test(name);
}

/** The first bytes, without a byte-order mark. Without its zero bytes, the ASCII in UTF-16 reads like any other. */
function startOf({ bytes }: RawDocument): string {
  const start = Buffer.from(bytes.subarray(0, START_BYTES)).toString('latin1');
  return /^(?:\xff\xfe|\xfe\xff)/.test(start)
    ? start.slice(2).replaceAll('\0', '')
    : start.replace(/^\xef\xbb\xbf/, '');
}
