import { isAscii, isUtf8 } from 'node:buffer';
import { detect } from 'chardet';
import { decodeBuffer } from 'encoding-sniffer';
import { Failure } from '../../failure.ts';
import type { Extracted } from '../extracted.ts';
import { MAX_TEXT_BYTES } from '../limits.ts';
import { sourceText } from '../passages.ts';
import { checkSize } from '../size.ts';
import type { RawDocument } from './readers.ts';

const SNIFFED_BYTES = 65_536;
const BYTE_ORDER_MARK = 3;

/** Bytes that meant nothing, then how Shift_JIS, UTF-16 and ISO-2022-JP look when read as something else. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is being looked for.
const GARBLE = /[\ufffd\x80-\x9f]|[‚ƒ]\P{ASCII}|\0.\0|\x1b\$B/gu;

/** Turns bytes into text by their byte-order mark, the header's charset or HTML's `<meta>`, else by their looks. */
export function decode({ bytes, contentType = '' }: RawDocument, isHtml: boolean): string {
  return decodeBuffer(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), {
    maxBytes: isHtml ? SNIFFED_BYTES : BYTE_ORDER_MARK,
    userEncoding: isSurelyUtf8(bytes) ? 'utf-8' : undefined,
    transportLayerEncodingLabel: contentType.match(/charset=["']?([\w-]+)/i)?.[1],
    defaultEncoding: (!isUtf8(bytes) && detect(bytes.subarray(0, SNIFFED_BYTES))) || 'utf-8',
  });
}

/** Reads a textual format. Only what was extracted is checked, since a bad byte in a page's footer does no harm. */
export async function extractDecoded(
  document: RawDocument,
  extract: (text: string) => Promise<Extracted>,
  syntax?: 'html',
): Promise<Extracted> {
  checkSize(document.bytes.length, MAX_TEXT_BYTES);
  const extracted = await extract(decode(document, syntax === 'html'));
  if (!isSurelyUtf8(document.bytes)) checkLegible(sourceText(extracted));
  return extracted;
}

/** Refuses text that was decoded wrongly. A stray bad byte passes. */
export function checkLegible(text: string): void {
  const garbled = text.match(GARBLE)?.length ?? 0;
  if (garbled * 1000 > text.length && garbled * 10 > text.replace(/\p{ASCII}+/gu, '').length)
    throw new Failure('unknown_encoding');
}

/** Other encodings almost never make valid UTF-8, while labels left over from before a conversion are common. */
function isSurelyUtf8(bytes: Uint8Array): boolean {
  return isUtf8(bytes) && !isAscii(bytes);
}
