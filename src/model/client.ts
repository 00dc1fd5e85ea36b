import type { APIError, ClientOptions, OpenAI } from 'openai';
import type { ModelSettings } from './settings.ts';

/** How long Node's fetch lets a server stay silent. */
const FETCH_SILENCE_MS = 300_000;

/** Loads the SDK, which takes a while, and sets it up to do nothing but send. */
export async function createClient({
  apiKey,
  baseUrl,
  silenceMs,
  onTraffic,
}: ModelSettings): Promise<OpenAI> {
  const { OpenAI } = await import('openai');

  class Client extends OpenAI {
    /** The SDK keeps only a body's `error` key. Gemini's body is an array, and Mistral's has no such key. */
    protected override makeStatusError(
      status: number,
      body: object | undefined,
      text: string | undefined,
      headers: Headers,
    ): APIError {
      const [first] = [body].flat();
      return super.makeStatusError(status, { error: Object(first).error ?? first }, text, headers);
    }
  }

  // The SDK appends its path to the address as a string, which would put it after Azure's `?api-version=`.
  const address = new URL(baseUrl ?? 'https://api.openai.com/v1');
  const defaultQuery = Object.fromEntries(address.searchParams);
  address.search = '';
  address.hash = '';
  // Azure's portal shows the address with this ending.
  address.pathname = address.pathname.replace(/\/chat\/completions\/?$/, '');
  const azureKey = 'api-version' in defaultQuery ? { 'api-key': apiKey } : {};

  return new Client({
    // The SDK insists on a key, and would read both of these from the environment if they were undefined.
    apiKey: apiKey ?? 'none',
    baseURL: address.href,
    defaultQuery,
    defaultHeaders: apiKey ? azureKey : { Authorization: null },
    // Its own retries repeat quota errors and sleep through an abort.
    maxRetries: 0,
    timeout: 2 * silenceMs,
    fetch: onTraffic && reportingFetch(onTraffic),
    fetchOptions: silenceMs > FETCH_SILENCE_MS ? await withoutFetchTimeouts() : undefined,
    // It logs chunks that it can't parse, and those can hold the source.
    logLevel: 'off',
  });
}

function reportingFetch(onTraffic: () => void): typeof fetch {
  return async (...request) => {
    onTraffic();
    const response = await fetch(...request);
    if (!response.ok || !response.body) return response;
    const reporter = new TransformStream({
      transform(chunk, stream) {
        onTraffic();
        stream.enqueue(chunk);
      },
    });
    return new Response(response.body.pipeThrough(reporter), response);
  };
}

async function withoutFetchTimeouts(): Promise<ClientOptions['fetchOptions']> {
  const { getGlobalDispatcher } = await import('undici');
  const dispatcher = getGlobalDispatcher().compose(
    (dispatch) => (options, handler) => dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler),
  );
  return { dispatcher } as ClientOptions['fetchOptions'];
}
