import { WebAPIHTTPError, WebAPIPlatformError, WebAPIRateLimitedError } from '@slack/web-api';

/** Slack answered no, and did nothing. Asking again won't help. */
export class Refused extends Error {
  override readonly name = 'Refused';

  constructor(
    readonly code: string,
    /** The scope that the call lacked. */
    readonly needed?: string,
  ) {
    super(code);
  }
}

/** Slack did nothing, and says when to ask again. */
export class Limited extends Error {
  override readonly name = 'Limited';

  constructor(readonly seconds: number) {
    super(`Retry after ${seconds} s`);
  }
}

/** No usable answer came. The call may or may not have taken effect. */
export class Unsure extends Error {
  override readonly name = 'Unsure';
}

// Slack documents that these can follow a call that partly succeeded.
const PASSING = new Set(['internal_error', 'fatal_error', 'service_unavailable', 'request_timeout']);

export function fromCode(code: string, needed?: string): Refused | Limited | Unsure {
  if (code === 'ratelimited' || code === 'rate_limited') return new Limited(1);
  // The client reports a body that isn't JSON, such as a proxy's error page, as the code.
  return /^\w+$/.test(code) && !PASSING.has(code) ? new Refused(code, needed) : new Unsure('Slack failed');
}

export function classify(error: unknown): Refused | Limited | Unsure {
  if (error instanceof Refused || error instanceof Limited || error instanceof Unsure) return error;
  if (error instanceof WebAPIRateLimitedError) return new Limited(error.retryAfter);
  if (error instanceof WebAPIHTTPError && error.statusCode < 500)
    return new Refused(`http_${error.statusCode}`);
  if (error instanceof WebAPIPlatformError)
    return fromCode(error.data.error, (error.data as { needed?: string }).needed);
  return new Unsure('No usable answer from Slack', { cause: error });
}

export const isRefusal = (error: unknown, ...codes: string[]): error is Refused =>
  error instanceof Refused && codes.includes(error.code);

/** Such a refusal says nothing about the conversation: the request waits for the token to be mended. */
export const isBadToken = (error: unknown): boolean =>
  isRefusal(error, 'invalid_auth', 'not_authed', 'token_revoked', 'token_expired', 'account_inactive');

/** Such a refusal is about what a message holds, so a plainer one may be taken. */
export const isBadContent = (error: unknown): boolean =>
  error instanceof Refused &&
  /^(?:invalid_(?:blocks|attachments|payload)|msg_\w*too_long|block_mismatch|http_4(?:00|13))/.test(
    error.code,
  );
