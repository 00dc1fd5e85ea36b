import { isAscii, isUtf8 } from 'node:buffer';
import { detect } from 'chardet';
import { decodeBuffer } from 'encoding-sniffer';
import { Failure } from '../../failure.ts';
import type { RawDocument } from './readers.ts';

const SNIFFED_BYTES = 65_536;
const BYTE_ORDER_MARK = 3;

/** Turns bytes into text by their byte-order mark, the header's charset or HTML's `<meta>`, else by their looks. */
export function decode({ bytes, contentType = '' }: RawDocument, isHtml: boolean): string {
  // Labels outlive a conversion to UTF-8. ASCII alone proves nothing, as ISO-2022-JP is made of it.
  if (isUtf8(bytes) && !isAscii(bytes)) return new TextDecoder().decode(bytes);
  return decodeBuffer(Buffer.from(bytes), {
    maxBytes: isHtml ? SNIFFED_BYTES : BYTE_ORDER_MARK,
    transportLayerEncodingLabel: contentType.match(/charset=["']?([\w-]+)/i)?.[1],
    defaultEncoding: detect(bytes.subarray(0, SNIFFED_BYTES)) ?? undefined,
  });
}

/**
 * Refuses text in which the decoder marked over one character in a thousand as meaningless. A `fatal` decoder would
 * refuse a page for one stray byte, and nobody can save another's page again.
 */
export function checkDecoded(text: string, bytes: Uint8Array): void {
  const marks = isUtf8(bytes) ? 0 : (text.match(/[\ufffd\x80-\x9f]/g)?.length ?? 0);
  if (marks * 1000 > text.length) throw new Failure('unknown_encoding');
}
