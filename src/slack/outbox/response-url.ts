import type { Message } from '../views/blocks.ts';
import { Limited, Refused } from './errors.ts';

export type Response =
  | (Message & { response_type?: 'ephemeral' | 'in_channel'; replace_original: boolean; thread_ts?: string })
  | { delete_original: true };

/** Bolt's `respond` has no timeout and lasts only as long as its listener; this serves stored URLs too. */
export async function postResponse(url: string, body: object, timeoutMs: number): Promise<void> {
  const response = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(timeoutMs),
  });
  const text = await response.text();
  if (response.status === 429) throw new Limited(Number(response.headers.get('retry-after')) || 1);
  const code = /\b(?:used_url|expired_url|invalid_blocks)\b/.exec(text)?.[0];
  if (code && (!response.ok || text.includes('"ok":false'))) throw new Refused(code);
  if (response.status >= 500) throw new Error(`HTTP ${response.status}`);
  if (!response.ok) throw new Refused(`http_${response.status}`);
}
