import { inspect } from 'node:util';
import { Agent, getGlobalDispatcher, setGlobalDispatcher } from 'undici';
import { describe, expect, onTestFinished, test } from 'vitest';
import type { CompletionRequest, Usage } from '../../src/model/completion.ts';
import { createModel } from '../../src/model/model.ts';
import type { ModelSettings } from '../../src/model/settings.ts';
import { type ErrorReply, type Reply, type Script, startModelServer } from '../support/model-server.ts';

const ask: CompletionRequest = { messages: [{ role: 'user', content: 'Name a colour.' }], maxTokens: 50 };
const askJson: CompletionRequest = { ...ask, format: { name: 'colour', schema: { type: 'object' } } };
const now = { 'retry-after': '0' };

async function setUp(script: Script, settings: Partial<ModelSettings> = {}) {
  const server = await startModelServer(script);
  onTestFinished(() => server.close());
  return { server, model: createModel({ ...server.settings, ...settings }) };
}

describe('a call', () => {
  test('yields the reply as it grows and reports the server’s token counts', async () => {
    const { model } = await setUp([
      { text: 'Deep blue.', usage: { prompt_tokens: 9, completion_tokens: 3 } },
    ]);
    const texts: string[] = [];
    const usages: Usage[] = [];
    for await (const { text } of model.stream({ ...ask, onUsage: (usage) => usages.push(usage) }))
      texts.push(text);
    expect(texts).toEqual(['Deep', 'Deep blu', 'Deep blue.']);
    expect(usages).toEqual([{ inputTokens: 9, outputTokens: 3 }]);
  });

  test.each([
    [{ prompt_tokens_details: { cached_tokens: 8 } }, { outputTokens: 3, cachedTokens: 8 }],
    [{ prompt_cache_hit_tokens: 8 }, { outputTokens: 3, cachedTokens: 8 }],
    [{ total_tokens: 109, prompt_tokens_details: null }, { outputTokens: 100 }],
  ])('reports the cached and thinking tokens in %j', async (details, expected) => {
    const { model } = await setUp([
      { text: 'Blue.', usage: { prompt_tokens: 9, completion_tokens: 3, ...details } },
    ]);
    const usages: Usage[] = [];
    await model.complete({ ...ask, onUsage: (usage) => usages.push(usage) });
    expect(usages).toEqual([{ inputTokens: 9, ...expected }]);
  });

  test('estimates its tokens when the server counts none', async () => {
    const { model } = await setUp([{ text: 'Deep blue.', usage: false }]);
    const usages: Usage[] = [];
    await model.complete({ ...ask, onUsage: (usage) => usages.push(usage) });
    expect(usages[0]?.inputTokens).toBeGreaterThan(3);
    expect(usages[0]?.outputTokens).toBeGreaterThan(1);
  });

  test('sends a key only when there is one', async () => {
    const { server, model } = await setUp(['Blue.']);
    await model.complete(ask);
    await createModel({ ...server.settings, apiKey: 'sk-test' }).complete(ask);
    expect(server.requests.map(({ headers }) => headers.authorization)).toEqual([
      undefined,
      'Bearer sk-test',
    ]);
  });

  test('marks a reply that reached the token limit', async () => {
    const { model } = await setUp([{ text: 'Deep bl', finishReason: 'length' }]);
    expect(await model.complete(ask)).toEqual({ text: 'Deep bl', truncated: true });
  });

  test('ends a reply from a server that ignores the token limit', async () => {
    const { server, model } = await setUp([
      { text: 'blue '.repeat(400), fault: { at: 2000, kind: 'stall' } },
    ]);
    expect(await model.complete(ask)).toMatchObject({ truncated: true });
    await server.requests[0]?.closed;
  });

  test('waits out a silence that its settings allow and fetch’s own limit would not', async () => {
    const usual = getGlobalDispatcher();
    setGlobalDispatcher(new Agent({ bodyTimeout: 1 }));
    onTestFinished(() => setGlobalDispatcher(usual));
    const pace = { firstTokenMs: 1500, tokensPerSecond: 1000 };
    const { server, model } = await setUp([{ text: 'Blue.', pace }], { silenceMs: 900_000 });
    expect([(await model.complete(ask)).text, server.requests.length]).toEqual(['Blue.', 1]);
  });

  test('hangs up when its reader stops', async () => {
    const { server, model } = await setUp([{ text: 'Deep blue.', fault: { at: 4, kind: 'stall' } }]);
    for await (const _ of model.stream(ask)) break;
    await expect(server.requests[0]?.closed).resolves.toBeUndefined();
  });

  test.each<[string, Reply]>([
    ['a stream', { text: 'Deep blue.', fault: { at: 4, kind: 'stall' } }],
    ['a wait for a rate limit', { status: 429, headers: { 'retry-after': '25' } }],
  ])('throws the caller’s reason when aborted during %s', async (_, reply) => {
    const { server, model } = await setUp([reply]);
    const stop = new AbortController();
    const reason = new Error('Shutting down');
    const read = async () => {
      for await (const _ of model.stream({ ...ask, signal: stop.signal })) stop.abort(reason);
    };
    await expect(read()).rejects.toBe(reason);
    expect(server.requests).toHaveLength(1);
  });
});

describe('a passing fault', () => {
  test.each<[string, Reply]>([
    ['a cut connection', { text: 'Crimson', fault: { at: 4, kind: 'cut' } }],
    ['a stream without a finish reason', { text: 'Crimson', fault: { at: 4, kind: 'end' } }],
    ['an error inside the stream', { text: 'Crimson', fault: { at: 4, kind: 'error' } }],
    ['a server error', { status: 503, headers: now }],
    ['a rate limit', { status: 429, error: { code: 'rate_limit_exceeded' }, headers: now }],
  ])('such as %s is announced, and the reply starts over', async (_, fault) => {
    const { model } = await setUp([fault, 'Blue']);
    const texts: string[] = [];
    for await (const { text } of model.stream(ask)) texts.push(text);
    expect(texts.slice(-2)).toEqual(['', 'Blue']);
  });

  test('is reported after three attempts', async () => {
    const { server, model } = await setUp([{ status: 500, headers: now }]);
    await expect(model.complete(ask)).rejects.toMatchObject({ code: 'model_unavailable', retryable: true });
    expect(server.requests).toHaveLength(3);
  });

  test('is reported at once when the server asks for a long wait', async () => {
    const { server, model } = await setUp([{ status: 429, headers: { 'retry-after': '600' } }]);
    await expect(model.complete(ask)).rejects.toMatchObject({ code: 'model_rate_limited', retryable: true });
    expect(server.requests).toHaveLength(1);
  });

  test.each<[string, Script]>([
    ['before its headers', () => new Promise(() => {})],
    ['in mid-reply', [{ text: 'Crimson', fault: { at: 4, kind: 'stall' } }]],
  ])('of silence %s is a stall', async (_, script) => {
    const { model } = await setUp(script, { silenceMs: 150 });
    await expect(model.complete(ask)).rejects.toMatchObject({ code: 'model_stalled' });
  });

  test('of a stopped server says that it is unreachable', async () => {
    const { server, model } = await setUp([]);
    await server.close();
    await expect(model.complete(ask)).rejects.toMatchObject({ code: 'model_unreachable' });
  });
});

describe('a call that drips', () => {
  test.each<[string, Reply, string]>([
    ['reasoning', { text: '', drip: { reasoning_content: 'Hmm. ' } }, 'model_timeout'],
    ['thinking in its text', { text: '<think>', drip: { content: 'm' } }, 'model_timeout'],
    ['spaces', { text: '{', drip: { content: ' ' } }, 'model_stalled'],
  ])('%s is ended, with Retry for a person', async (_, reply, code) => {
    const { server, model } = await setUp([reply], { silenceMs: 200 });
    await expect(model.complete({ ...ask, maxTokens: 5000 })).rejects.toMatchObject({
      code,
      retryable: true,
    });
    await Promise.all(server.requests.map(({ closed }) => closed));
  });
});

describe('a lasting fault', () => {
  const error = (status: number, details: ErrorReply['error']): Reply => ({ status, error: details });

  test.each<[string, Reply]>([
    ['model_key', error(401, { code: 'invalid_api_key' })],
    ['model_key', error(400, { message: 'API key not valid.' })],
    ['model_unknown', error(404, { message: 'model "x" not found, try pulling it first' })],
    ['model_unknown', error(403, { code: 'model_not_found' })],
    ['model_quota', error(429, { type: 'insufficient_quota' })],
    ['model_quota', error(429, { code: 'project_spend_limit_exceeded' })],
    ['model_quota', error(402, {})],
    ['model_context', error(400, { code: 'context_length_exceeded' })],
    ['model_context', error(400, { message: 'the request exceeds the available context size' })],
    ['model_filtered', error(400, { code: 'content_filter' })],
    ['model_filtered', { text: 'Bl', finishReason: 'content_filter' }],
    ['model_rejected', error(405, {})],
  ])('is %s, without a retry, for %j', async (code, reply) => {
    const { server, model } = await setUp([reply]);
    await expect(model.complete(ask)).rejects.toMatchObject({ code, retryable: false });
    expect(server.requests).toHaveLength(1);
  });

  test('of a refusal is for a person to retry, not the client', async () => {
    const { server, model } = await setUp([{ text: '', refusal: 'I can’t help with that.' }]);
    await expect(model.complete(ask)).rejects.toMatchObject({ code: 'model_refused', retryable: true });
    expect(server.requests).toHaveLength(1);
  });

  test('keeps nothing of what the server said', async () => {
    const { model } = await setUp([error(401, { message: 'Incorrect API key provided: sk-secret' })]);
    const failure = await model.complete(ask).catch((thrown) => thrown);
    expect(failure.code).toBe('model_key');
    expect(inspect(failure, { depth: null })).not.toContain('sk-secret');
  });

  test('includes a prompt that the server cut without saying so', async () => {
    const { model } = await setUp([{ text: 'Blue.', usage: { prompt_tokens: 2048, completion_tokens: 2 } }]);
    const messages = [{ role: 'user' as const, content: 'The tide came in again. '.repeat(1000) }];
    await expect(model.complete({ ...ask, messages })).rejects.toMatchObject({
      code: 'model_context',
      values: { kept: 2048 },
    });
  });
});

describe('a server that rejects part of a request', () => {
  test('gets JSON mode instead of a schema, then neither, and is remembered', async () => {
    const { server, model } = await setUp(({ body }) =>
      body.response_format ? { status: 400, error: { message: 'response_format is unavailable' } } : '{}',
    );
    await model.complete(askJson);
    await model.complete(askJson);
    expect(server.requests.map(({ body }) => body.response_format)).toMatchObject([
      { type: 'json_schema' },
      { type: 'json_object' },
      undefined,
      undefined,
    ]);
  });

  test('gets the other name for the token limit', async () => {
    const message =
      "Unsupported parameter: 'max_tokens' is not supported. Use 'max_completion_tokens' instead.";
    const { server, model } = await setUp([{ status: 400, error: { message } }, 'Blue.']);
    await model.complete(ask);
    expect(server.requests[1]?.body).not.toHaveProperty('max_tokens');
    expect(server.requests[1]?.body.max_completion_tokens).toBe(50);
  });

  test.each(['temperature', 'stream_options'])('is asked again without %s', async (param) => {
    const { model } = await setUp(({ body }) =>
      param in body ? { status: 400, error: { param } } : 'Blue.',
    );
    expect(await model.complete({ ...ask, temperature: 0.3 })).toMatchObject({ text: 'Blue.' });
  });

  test('is not asked forever', async () => {
    const { server, model } = await setUp([{ status: 400, error: { param: 'stream_options' } }]);
    await expect(model.complete(ask)).rejects.toMatchObject({ code: 'model_rejected' });
    expect(server.requests.length).toBeLessThan(8);
  });

  test.each(['response_format', 'reasoning_effort', 'stream_options', 'temperature', 'max_tokens'])(
    'without saying that it is %s is answered all the same, and remembered',
    async (param) => {
      const { server, model } = await setUp(({ body }) => (param in body ? { status: 422 } : '{}'));
      const request = { ...askJson, temperature: 0.7 };
      expect((await model.complete(request)).text).toBe('{}');
      const searched = server.requests.length;
      await model.complete(request);
      expect(server.requests).toHaveLength(searched + 1);
    },
  );

  test('keeps the schema when a guess at it was wrong', async () => {
    const { server, model } = await setUp(({ body }) => (body.reasoning_effort ? { status: 400 } : '{}'));
    await model.complete(askJson);
    expect(server.requests.at(-1)?.body.response_format).toMatchObject({ type: 'json_schema' });
  });

  test('keeps the schema after guessing for a request that had none', async () => {
    const { server, model } = await setUp(({ body }) => (body.stream_options ? { status: 400 } : '{}'));
    await model.complete(ask);
    await model.complete(askJson);
    expect(server.requests.at(-1)?.body.response_format).toMatchObject({ type: 'json_schema' });
  });

  test('for reasons of its own is asked as before the next time', async () => {
    const { server, model } = await setUp(({ prompt }) => (prompt === 'Odd' ? { status: 400 } : '{}'));
    await expect(
      model.complete({ ...askJson, messages: [{ role: 'user', content: 'Odd' }] }),
    ).rejects.toMatchObject({ code: 'model_rejected' });
    await model.complete(askJson);
    expect(server.requests.at(-1)?.body).toEqual({ ...server.requests[0]?.body, messages: ask.messages });
  });

  test('is understood when it blames a schema with a server error', async () => {
    const { server, model } = await setUp([
      { status: 500, error: { message: 'invalid JSON schema in format' } },
      '{}',
    ]);
    await model.complete(askJson);
    expect(server.requests[1]?.body.response_format).toEqual({ type: 'json_object' });
  });
});

describe('the probe', () => {
  test('gives the date on which the model will be shut down, if there is one', async () => {
    const { server, model } = await setUp(['OK']);
    expect(await model.probe()).toEqual({});
    server.models.splice(0, 1, { id: 'fake-model', shutdown_date: '2031-04-01' });
    expect(await model.probe()).toEqual({ shutdownDate: '2031-04-01' });
  });

  test('finds an exhausted quota, which a list of models would not show', async () => {
    const { model } = await setUp([{ status: 429, error: { type: 'insufficient_quota' } }]);
    await expect(model.probe()).rejects.toMatchObject({ code: 'model_quota' });
  });
});
