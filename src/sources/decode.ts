import { isAscii, isUtf8 } from 'node:buffer';
import { analyse } from 'chardet';
import { decodeBuffer } from 'encoding-sniffer';
import { Failure } from '../failure.ts';
import type { RawDocument } from './format.ts';

const SNIFFED_BYTES = 65_536;
const BYTE_ORDER_MARK = 3;
const MIN_CONFIDENCE = 50;

/** Turns bytes into text by their byte-order mark, the header's charset or HTML's `<meta>`, else by their looks. */
export function decode({ bytes, contentType = '' }: RawDocument, isHtml: boolean): string {
  const guess = isUtf8(bytes) ? undefined : analyse(bytes.subarray(0, SNIFFED_BYTES))[0];
  return decodeBuffer(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), {
    maxBytes: isHtml ? SNIFFED_BYTES : BYTE_ORDER_MARK,
    userEncoding: isSurelyUtf8(bytes) ? 'utf-8' : undefined,
    transportLayerEncodingLabel: contentType.match(/charset=["']?([\w-]+)/i)?.[1],
    defaultEncoding: guess && guess.confidence >= MIN_CONFIDENCE ? guess.name : 'utf-8',
  });
}

/** Bytes that meant nothing, then how Shift_JIS, UTF-16 and ISO-2022-JP look when read as something else. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is being looked for.
const GARBLE = /[\ufffd\x80-\x9f]|[‚ƒ]\P{ASCII}|\0.\0|\x1b\$B/gu;

/** Refuses text that was decoded wrongly. A stray bad byte passes, as does damage that was in the text before. */
export function checkDecoded(text: string, bytes: Uint8Array): void {
  if (isSurelyUtf8(bytes)) return;
  const garbled = text.match(GARBLE)?.length ?? 0;
  if (garbled * 1000 > text.length && garbled * 10 > text.replace(/\p{ASCII}+/gu, '').length)
    throw new Failure('unknown_encoding');
}

/** Other encodings almost never make valid UTF-8, while labels left over from before a conversion are common. */
function isSurelyUtf8(bytes: Uint8Array): boolean {
  return isUtf8(bytes) && !isAscii(bytes);
}
