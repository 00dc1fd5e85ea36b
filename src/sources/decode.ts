import { isUtf8 } from 'node:buffer';
import { decodeBuffer } from 'encoding-sniffer';
export function decode(bytes: Uint8Array, contentType = ''): string {
  return decodeBuffer(Buffer.from(bytes), {
    maxBytes: 65536,
    transportLayerEncodingLabel: contentType.match(/charset="?([\w-]+)/i)?.[1],
    defaultEncoding: isUtf8(bytes) ? 'utf-8' : undefined,
  });
}
