import { createHash } from 'node:crypto';
import type { Passage } from './source.ts';

const digests = new WeakMap<Passage[], string>();

/** Names a source's passages, with their speakers and places. It is worked out once, so they must not change after. */
export function digestOf({ passages }: { passages: Passage[] }): string {
  const digest =
    digests.get(passages) ?? createHash('sha256').update(JSON.stringify(passages)).digest('base64url');
  digests.set(passages, digest);
  return digest;
}

/** Takes over a digest from the thread that read the passages, which spares the event loop a pass over them. */
export function noteDigest({ passages }: { passages: Passage[] }, digest: string): void {
  digests.set(passages, digest);
}
