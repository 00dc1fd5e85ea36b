import type { View } from '../views/blocks.ts';
import { fromCode, Limited, Refused, Unsure } from './errors.ts';

export type Response =
  | (View & { response_type?: 'ephemeral' | 'in_channel'; replace_original: boolean; thread_ts?: string })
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
  // A refusal can come as JSON under any status, or as a bare code.
  const code = /"error"\s*:\s*"(\w+)"/.exec(text)?.[1] ?? /^(?:used|expired)_url$/.exec(text)?.[0];
  if (code) throw fromCode(code);
  if (!response.ok)
    throw response.status < 500 ? new Refused(`http_${response.status}`) : new Unsure('Slack failed');
}
