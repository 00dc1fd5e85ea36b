import type OpenAI from 'openai';
import type { ModelSettings } from './settings.ts';

/** Loads the SDK, which takes a while, and sets it up to do nothing but send. */
export async function createClient({ apiKey, baseUrl, silenceMs }: ModelSettings): Promise<OpenAI> {
  const { OpenAI } = await import('openai');
  return new OpenAI({
    // The SDK insists on a key, and would read both of these from the environment if they were undefined.
    apiKey: apiKey ?? 'none',
    baseURL: baseUrl ?? 'https://api.openai.com/v1',
    defaultHeaders: apiKey ? {} : { Authorization: null },
    // Its own retries repeat quota errors and sleep through an abort.
    maxRetries: 0,
    timeout: 2 * silenceMs,
    // It logs chunks that it can't parse, and those can hold the source.
    logLevel: 'off',
  });
}
