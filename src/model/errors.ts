import type { APIError } from 'openai';
import { Failure } from '../failure.ts';

const QUOTA = /insufficient_quota|credit_balance|(spend|usage)_limit_exceeded/i;
const CONTEXT =
  /context[ _](length|size|window)|maximum context|(prompt|input) is too long|input length|request too large/i;
const FILTER = /content_filter|content_policy|invalid_prompt|moderation/i;
const SCHEMA = /json[ _]schema|grammar/i;
const KEY = /api[ _]key/i;
const MODEL = /model_not_found|invalid model|not a valid model|model \S{1,100} (not found|does not exist)/i;

export interface Diagnosis {
  failure: Failure;
  /** Why the server rejected the request. It can quote the key or the source: match it, never show or keep it. */
  complaint: string;
  /** How long the server asked us to wait. */
  waitMs?: number;
}

/** Says what an error from an attempt means. The error is not kept as a cause, so it can't reach a log. */
export async function diagnose(error: unknown, model: string): Promise<Diagnosis> {
  const { APIConnectionError, APIError } = await import('openai');
  if (error instanceof Failure) return { failure: error, complaint: '' };
  if (error instanceof APIConnectionError)
    return { failure: new Failure('model_unreachable'), complaint: '' };
  if (!(error instanceof APIError)) return { failure: new Failure('model_interrupted'), complaint: '' };

  const said = [error.param, error.code, error.type, error.message.slice(0, 2000)].join(' ');
  const failure = toFailure(error, said, model);
  // Ollama and llama.cpp report a schema that they can't compile as their own error.
  const isRejection = failure.code === 'model_rejected' || (error.status === 500 && SCHEMA.test(said));
  return { failure, complaint: isRejection ? said : '', waitMs: retryAfterMs(error) };
}

function toFailure(error: APIError, complaint: string, model: string): Failure {
  // An error inside a stream has no status, or has it as its code.
  const status = error.status ?? (Number(error.code) || 500);
  if (status === 402 || QUOTA.test(complaint)) return new Failure('model_quota');
  if (status === 413 || CONTEXT.test(complaint)) return new Failure('model_context');
  if (FILTER.test(complaint)) return new Failure('model_filtered');
  if (status === 429 || error.code === 'rate_limit_exceeded') return new Failure('model_rate_limited');
  if (status >= 500 || status === 408 || status === 409) return new Failure('model_unavailable');
  if (status === 404 || MODEL.test(complaint)) return new Failure('model_unknown', { model });
  if (status === 401 || status === 403 || KEY.test(complaint)) return new Failure('model_key');
  return new Failure('model_rejected', { status });
}

function retryAfterMs({ headers }: APIError): number | undefined {
  const after = headers?.get('retry-after') ?? '';
  return [
    Number.parseFloat(headers?.get('retry-after-ms') ?? ''),
    Number.parseFloat(after) * 1000,
    Date.parse(after) - Date.now(),
  ].find(Number.isFinite);
}
