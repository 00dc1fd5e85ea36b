import { expect, test } from 'vitest';
import { firstDialect, toBody } from '../../src/model/dialect.ts';

const settings = { model: 'some-model', contextTokens: 16_000, silenceMs: 1000 };
const request = { messages: [], maxTokens: 500 };
const shared = {
  model: 'some-model',
  messages: [],
  stream: true,
  stream_options: { include_usage: true },
  reasoning_effort: 'none',
};

test.each([undefined, 'https://api.openai.com/v1', 'https://eu.api.openai.com/v1'])(
  'OpenAI at %s is asked not to reason or store',
  (baseUrl) => {
    expect(toBody(settings, request, firstDialect(baseUrl))).toEqual({
      ...shared,
      store: false,
      max_completion_tokens: 500,
    });
  },
);

test('another server is asked not to reason, with the limit that all of them know', () => {
  expect(toBody(settings, request, firstDialect('http://localhost:11434/v1'))).toEqual({
    ...shared,
    max_tokens: 500,
  });
});

test('room to think shrinks to what the window has left', () => {
  const dialect = { ...firstDialect(undefined), thinkingTokens: 8000 };
  const limit = (contextTokens) =>
    toBody({ ...settings, contextTokens }, request, dialect).max_completion_tokens;
  expect([limit(16_000), limit(6000)]).toEqual([8500, 6000]);
});
