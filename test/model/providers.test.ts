import { expect, onTestFinished, test } from 'vitest';
import { createModel } from '../../src/model/model.ts';
import { type Script, startModelServer } from '../support/model-server.ts';
import { geminiError, openRouterError, PROVIDERS } from './providers.ts';

const ANSWER = '{"colour":"blue"}';
const ask = {
  messages: [{ role: 'user' as const, content: 'Name a colour.' }],
  maxTokens: 500,
  temperature: 0.7,
  format: { name: 'colour', schema: { type: 'object' } },
};

async function setUp(script: Script) {
  const server = await startModelServer(script);
  onTestFinished(() => server.close());
  return { server, model: createModel(server.settings) };
}

test.each(Object.entries(PROVIDERS))('%s answers, and the second time at once', async (_, provider) => {
  const { server, model } = await setUp((request) => provider(request, ANSWER));
  const { text, truncated } = await model.complete(ask);
  expect([text.replace(/^Here.*\n```json\n|\n```$/g, ''), truncated]).toEqual([ANSWER, false]);
  const searched = server.requests.length;
  await model.complete(ask);
  expect(server.requests).toHaveLength(searched + 1);
});

test.each([
  '?api-version=2025-04-01',
  '/?api-version=2025-04-01',
  '/chat/completions?api-version=2025-04-01',
])(
  'an Azure address that ends in %s keeps its version, and gets the key in Azure’s header',
  async (ending) => {
    const { server } = await setUp(['Blue.']);
    await createModel({ ...server.settings, baseUrl: server.url + ending, apiKey: 'azure-key' }).complete(
      ask,
    );
    expect(server.requests).toMatchObject([
      {
        url: { pathname: '/v1/chat/completions', search: '?api-version=2025-04-01' },
        headers: { 'api-key': 'azure-key' },
      },
    ]);
  },
);

const refuse = (message: string, more = {}) => ({ status: 400, error: { message, ...more } });

test.each([
  [
    refuse("This model's maximum context length is 32768 tokens. However, you requested 50211 tokens."),
    32_768,
  ],
  [openRouterError('{"error":{"message":"prompt is too long: 210000 tokens > 200000 maximum"}}'), 200_000],
  [
    geminiError(400, 'The input token count (40000) exceeds the maximum number of tokens allowed (32768).'),
    32_768,
  ],
  [refuse('the request exceeds the available context size', { n_prompt_tokens: 9000, n_ctx: 8192 }), 8192],
  [
    {
      status: 400,
      body: {
        message: 'Prompt contains 40000 tokens, too large for model with 32768 maximum context length',
      },
    },
    32_768,
  ],
  [refuse('Your input exceeds the context window of this model.'), undefined],
  [{ status: 413 }, undefined],
])('the overflow %j is reported at once, with a window of %s', async (reply, window) => {
  const { server, model } = await setUp([reply]);
  const { code, values } = await model.complete(ask).catch((failure) => failure);
  expect([code, values, server.requests.length]).toEqual(['model_context', { window }, 1]);
});

test('Gemini’s 400 for a bad key is not taken for a refused parameter', async () => {
  const { server, model } = await setUp([
    geminiError(400, 'API key not valid. Please pass a valid API key.'),
  ]);
  await expect(model.complete(ask)).rejects.toMatchObject({ code: 'model_key' });
  expect(server.requests).toHaveLength(1);
});

test('a source that an error echoes is not taken for the server’s words', async () => {
  const detail = [{ msg: 'Field required', input: 'An essay on moderation and the context window.' }];
  const { model } = await setUp([{ status: 422, body: { detail } }, ANSWER]);
  expect((await model.complete(ask)).text).toBe(ANSWER);
});

async function textsOf(script: Script) {
  const { model } = await setUp(script);
  const texts: string[] = [];
  for await (const { text } of model.stream(ask)) texts.push(text);
  return texts;
}

test('thinking between tags is never yielded', async () => {
  expect(await textsOf(['\n<think>Red? No.</think>\n\nBlue'])).toEqual(['Bl', 'Blue']);
});

test('thinking that shows only by its closing tag makes the reply start over', async () => {
  const texts = await textsOf(['Red? No.</think>Blue']);
  expect(texts.slice(-2)).toEqual(['', 'Blue']);
});

test.each([
  '{"summary":"Replies end in \\"</think>\\" or</think>{."}',
  'The parser drops a lone </think> tag.',
  'It wraps thoughts in <think>…</think> Tags.',
])('the answer %s keeps the tag that it speaks of', async (answer) => {
  expect((await textsOf([answer])).at(-1)).toBe(answer);
});

test('a reply that hidden thinking cut short is asked for again, with room', async () => {
  const usage = { prompt_tokens: 9, completion_tokens: 2, total_tokens: 509 };
  const texts = await textsOf([{ text: '{"co', finishReason: 'length', usage }, '{}']);
  expect(texts).toEqual(['{"co', '', '{}']);
});

test('a model that thinks past any limit is given room only once', async () => {
  const { server, model } = await setUp([{ text: '<think>Hmm', finishReason: 'length' }]);
  expect(await model.complete(ask)).toEqual({ text: '', truncated: true });
  expect(server.requests.map(({ body }) => body.max_tokens)).toEqual([500, 8500]);
});
