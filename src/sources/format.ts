import { extname } from 'node:path';
import { Failure } from '../failure.ts';
import type { FailureCode } from '../phrases/failures.ts';

/** Bytes, with whatever their sender said about them. */
export interface RawDocument {
  bytes: Uint8Array;
  name?: string;
  contentType?: string;
}

/** `text` is any textual format; `textFormat` tells them apart. */
type Container = 'pdf' | 'zip' | 'text';

/** File signatures, matched against the first bytes read as Latin-1. */
const SIGNATURES: [RegExp, FailureCode][] = [
  [
    /^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF.{4}WEBP|\0.{3}ftyp(?:hei|avi|mif))/s,
    'unsupported_image',
  ],
  [/^(?:\0.{3}ftyp|RIFF.{4}(?:WAVE|AVI )|.E\xdf\xa3|OggS\0|fLaC|ID3.\0)/s, 'unsupported_media'],
  [
    /^(?:\p{Cc}\x8b|7z\xbc\xaf|Rar!\p{Cc}|BZh\d1AY|\xfd7zXZ|\(\xb5\/\xfd|.{257}ustar(?:\0| {2}\0))/su,
    'unsupported_archive',
  ],
  [/^\{\\rtf/, 'unsupported_office'],
];

const EXTENSIONS: [RegExp, FailureCode][] = [
  [/^\.(?:png|jpe?g|gif|webp|svg|heic|tiff?|bmp)$/, 'unsupported_image'],
  [/^\.(?:mp[34]|m4[av]|mov|webm|mkv|avi|wav)$/, 'unsupported_media'],
  [/^\.(?:csv|tsv|xls[xmb]?|ods)$/, 'unsupported_spreadsheet'],
];

const MEDIA_TYPES: [RegExp, FailureCode][] = [
  [/^image\//, 'unsupported_image'],
  [/^(?:video|audio)\//, 'unsupported_media'],
  [/^text\/(?:csv|tab-separated-values)/, 'unsupported_spreadsheet'],
];

function refuseMatch(table: [RegExp, FailureCode][], value: string): void {
  const code = table.find(([pattern]) => pattern.test(value))?.[1];
  if (code) throw new Failure(code);
}

export function labelsOf({ name = '', contentType = '' }: Omit<RawDocument, 'bytes'>): {
  type: string;
  extension: string;
} {
  const type = contentType.trim().toLowerCase();
  // A web page's address may end in anything, as with a README.md shown by a code host.
  return { type, extension: type.includes('html') ? '' : extname(name).toLowerCase() };
}

/** Refuses by name or type alone, so that a large video is turned away as a video and before it is loaded. */
export function checkLabels(labels: Omit<RawDocument, 'bytes'>): void {
  const { type, extension } = labelsOf(labels);
  refuseMatch(MEDIA_TYPES, type);
  refuseMatch(EXTENSIONS, extension);
}

export function startOf(bytes: Uint8Array): string {
  return Buffer.from(bytes.subarray(0, 1024)).toString('latin1');
}

/** Goes by the bytes, since servers often send documents as `application/octet-stream`. */
export function containerOf({ bytes, ...labels }: RawDocument): Container {
  const start = startOf(bytes);
  if (/^[\s\xef\xbb\xbf]*%PDF-/.test(start)) return 'pdf';
  if (start.startsWith('PK\x03\x04') || start.startsWith('PK\x05\x06')) return 'zip';
  if (start.startsWith('\xd0\xcf\x11\xe0')) throw new Failure(compoundFileFailure(bytes));
  const isUtf16 = /^(?:\xff\xfe|\xfe\xff)/.test(start) || /utf-16/i.test(labels.contentType ?? '');
  if (isUtf16) return 'text';
  refuseMatch(SIGNATURES, start);
  const { type, extension } = labelsOf(labels);
  if (/^\.(?:pdf|docx|pptx)$/.test(extension) && bytes.length > 0) throw new Failure('damaged_document');
  const saysText = type.startsWith('text/') || /^\.(?:txt|md|html?)$/.test(extension);
  if (start.includes('\0') && !saysText) throw new Failure('unsupported_type');
  return 'text';
}

/** Office wraps a password-protected file in the container of its 1997 formats. */
function compoundFileFailure(bytes: Uint8Array): FailureCode {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (file.includes('EncryptedPackage', 0, 'utf16le')) return 'password_protected';
  return file.includes('Workbook', 0, 'utf16le') ? 'unsupported_spreadsheet' : 'unsupported_office';
}
