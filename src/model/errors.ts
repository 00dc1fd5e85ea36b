import type { APIError } from 'openai';
import { Failure } from '../failure.ts';
import type { ModelSettings } from './settings.ts';

const QUOTA = /insufficient_quota|credit[ _]balance|(spend|usage)_limit_exceeded/i;
const CONTEXT =
  /context[ _](length|size|window)|maximum context|(prompt|input) is too long|input (length|token count)|request too large|model token limit/i;
const FILTER = /content_filter|content_policy|invalid_prompt|moderation/i;
const SCHEMA = /json[ _]schema|grammar/i;
const KEY = /api[ _]key/i;
const MODEL = /model_not_found|invalid model|not a valid model|model \S{1,100} (not found|does not exist)/i;

/** How servers state their window: OpenAI, OpenRouter and vLLM; llama.cpp; Gemini; Moonshot; then Anthropic and Mistral. */
const WINDOW =
  /(?:context (?:length|window) (?:is|of)(?: only)?|context size \(|n_ctx\W{1,3}|tokens allowed|token limit:) ?\(?(\d[\d,]{2,10})|(\d[\d,]{2,10}) maximum/i;

const LONGEST_COMPLAINT = 2000;

export interface Diagnosis {
  failure: Failure;
  /** What the server said, on one line and without the key. It can quote the source: never log, post or store it. */
  complaint: string;
  /** Whether the server might take the same messages with other parameters. */
  negotiable?: boolean;
  /** How long the server asked us to wait. */
  waitMs?: number;
}

/** Says what an error from an attempt means. The error is not kept as a cause, so it can't reach a log. */
export async function diagnose(error: unknown, { model, apiKey }: ModelSettings): Promise<Diagnosis> {
  const { APIConnectionError, APIError } = await import('openai');
  if (error instanceof Failure) return { failure: error, complaint: '' };
  if (error instanceof APIConnectionError)
    return { failure: new Failure('model_unreachable'), complaint: '' };
  if (!(error instanceof APIError)) return { failure: new Failure('model_interrupted'), complaint: '' };

  // An error inside a stream has no status, or has it as its code.
  const status = error.status ?? (Number(error.code) || 500);
  const said = wordsOf(error.error).join(' ') || error.message;
  const words = said.slice(0, LONGEST_COMPLAINT);
  const failure = toFailure(status, words, model);
  // Ollama and llama.cpp report a schema that they can't compile as their own error.
  const negotiable =
    failure.code === 'model_rejected'
      ? status === 400 || status === 422
      : status === 500 && SCHEMA.test(words);
  const complaint = withoutKey(said, apiKey)
    .slice(0, LONGEST_COMPLAINT)
    .replace(/[\s\p{C}]+/gu, ' ');
  return { failure, complaint, negotiable, waitMs: retryAfterMs(error) };
}

/**
 * Everything that an error's body says, since each server has its own place for the reason: OpenRouter's is
 * `metadata.raw`. Fields that echo the request are left out, or a source's words would pass for the server's.
 */
function wordsOf(value: unknown, name = '', depth = 0): string[] {
  if (!value || depth > 8 || /^(flagged_)?input$/.test(name)) return [];
  if (typeof value === 'string') return [value];
  if (typeof value === 'number') return [`${name}: ${value}`];
  return Object.entries(value).flatMap(([key, inner]) => wordsOf(inner, key, depth + 1));
}

/** Servers quote a key whole, or with its middle starred out. Local ones take placeholders as short as `x`. */
function withoutKey(text: string, apiKey = ''): string {
  const rest = apiKey.length > 3 ? text.replaceAll(apiKey, '[key]') : text;
  return rest.replace(/[\w-]{0,40}\*{3,}[\w-]{0,40}/g, '[key]');
}

function toFailure(status: number, words: string, model: string): Failure {
  if (status === 402 || QUOTA.test(words)) return new Failure('model_quota');
  if (status === 413 || CONTEXT.test(words)) return overflow(words);
  if (FILTER.test(words)) return new Failure('model_filtered');
  if (status === 429 || words.includes('rate_limit_exceeded')) return new Failure('model_rate_limited');
  if (status >= 500 || status === 408 || status === 409) return new Failure('model_unavailable');
  if (status === 404 || MODEL.test(words)) return new Failure('model_unknown', { model });
  if (status === 401 || status === 403 || KEY.test(words)) return new Failure('model_key');
  return new Failure('model_rejected', { status });
}

function overflow(words: string): Failure {
  const [, after, before] = WINDOW.exec(words) ?? [];
  const window = Number((after ?? before)?.replaceAll(',', ''));
  return new Failure('model_context', window ? { window } : {});
}

function retryAfterMs({ headers }: APIError): number | undefined {
  const after = headers?.get('retry-after') ?? '';
  return [
    Number.parseFloat(headers?.get('retry-after-ms') ?? ''),
    Number.parseFloat(after) * 1000,
    Date.parse(after) - Date.now(),
  ].find(Number.isFinite);
}
