import { createHmac } from 'node:crypto';
import type { Envelope, Transport } from './courier.ts';

function encode({ type, payload }: Envelope): { body: string; contentType: string } {
  if (type === 'events_api') return { body: JSON.stringify(payload), contentType: 'application/json' };
  const fields =
    type === 'interactive' ? { payload: JSON.stringify(payload) } : (payload as Record<string, string>);
  return { body: String(new URLSearchParams(fields)), contentType: 'application/x-www-form-urlencoded' };
}

export function signedHttp(requestUrl: string, signingSecret: string): Transport {
  return async (envelope, retry, timeoutMs) => {
    const { body, contentType } = encode(envelope);
    const timestamp = String(Math.floor(Date.now() / 1000));
    const signature = createHmac('sha256', signingSecret).update(`v0:${timestamp}:${body}`).digest('hex');
    const headers = {
      'content-type': contentType,
      'x-slack-request-timestamp': timestamp,
      'x-slack-signature': `v0=${signature}`,
      ...(retry > 0 && { 'x-slack-retry-num': String(retry), 'x-slack-retry-reason': 'http_timeout' }),
    };
    try {
      const response = await fetch(requestUrl, {
        method: 'POST',
        headers,
        body,
        signal: AbortSignal.timeout(timeoutMs),
      });
      const text = await response.text();
      if (!response.ok) return undefined;
      if (!text) return {};
      return response.headers.get('content-type')?.includes('json') ? JSON.parse(text) : { text };
    } catch {
      return undefined;
    }
  };
}
