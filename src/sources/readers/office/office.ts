import { Failure } from '../../../failure.ts';
import type { FailureCode } from '../../../phrases/failures.ts';
import type { Extracted } from '../../extracted.ts';
import { textOf } from '../markup.ts';
import { type Parts, unzipParts } from './parts.ts';
import { extractSlides, PRESENTATION } from './slides.ts';
import { extractWord } from './word.ts';
import { child } from './xml.ts';

const COMPOUND_FILE_START = 0xd0;

/** Reads a DOCX or PPTX, and names what any other zip or older Office file is. */
export function extractOffice(bytes: Uint8Array): Extracted {
  if (bytes[0] === COMPOUND_FILE_START) throw new Failure(compoundFileFailure(bytes));
  const parts = unzipParts(bytes);
  const extracted = extractParts(parts);
  const hasText = extracted.passages.some(({ text }) => text.trim());
  if (!hasText && extracted.omitted?.length) throw new Failure('only_pictures');
  // The title in a file's properties is often its template's, so the one on the page comes first.
  const declared = child(parts.read('docProps/core.xml'), 'title');
  return { ...extracted, title: extracted.title || (declared && textOf(declared)) };
}

function extractParts(parts: Parts): Extracted {
  const word = parts.paths.find((path) => /^word\/document\d*\.xml$/.test(path));
  if (word) return extractWord(parts, word);
  if (parts.paths.includes(PRESENTATION)) return extractSlides(parts);
  if (parts.paths.some((path) => path.startsWith('xl/'))) throw new Failure('unsupported_spreadsheet');
  throw new Failure(parts.paths.includes('mimetype') ? 'unsupported_office' : 'unsupported_archive');
}

/** Office wraps a password-protected file in the container of its 1997 formats. */
function compoundFileFailure(bytes: Uint8Array): FailureCode {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const has = (stream: string): boolean => file.includes(stream, 0, 'utf16le');
  if (has('EncryptedPackage')) return 'password_protected';
  if (has('__substg1.0_')) return 'unsupported_outlook';
  return has('Workbook') ? 'unsupported_spreadsheet' : 'unsupported_office';
}
