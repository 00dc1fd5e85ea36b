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
  const utf8 = isUtf8(bytes);
  const guess = utf8 ? undefined : analyse(bytes.subarray(0, SNIFFED_BYTES))[0];
  return decodeBuffer(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), {
    maxBytes: isHtml ? SNIFFED_BYTES : BYTE_ORDER_MARK,
    // Other encodings almost never make valid UTF-8, while labels left over from before a conversion are common.
    userEncoding: utf8 && !isAscii(bytes) ? 'utf-8' : undefined,
    transportLayerEncodingLabel: contentType.match(/charset=["']?([\w-]+)/i)?.[1],
    defaultEncoding: guess && guess.confidence >= MIN_CONFIDENCE ? guess.name : 'utf-8',
  });
}

/** Bytes that meant nothing, the pairs that Shift_JIS makes when read as Western text, and ISO-2022-JP's escape. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is being looked for.
const GARBLE = /[\0\ufffd\x80-\x9f]|[‚ƒ]\P{ASCII}|\x1b\$B/gu;

/** Refuses text that was decoded wrongly. A stray bad byte among many good ones passes. */
export function checkDecoded(text: string): void {
  const garbled = text.match(GARBLE)?.length ?? 0;
  if (garbled > 0 && garbled * 10 > text.replace(/\p{ASCII}+/gu, '').length)
    throw new Failure('unknown_encoding');
}
