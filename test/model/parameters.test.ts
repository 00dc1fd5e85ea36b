import { expect, test } from 'vitest';
import { toParameters } from '../../src/model/parameters.ts';

const settings = { model: 'some-model', contextTokens: 4096, silenceMs: 1000 };
const request = { messages: [], maxTokens: 500 };
const shared = { model: 'some-model', messages: [], stream: true, stream_options: { include_usage: true } };

test.each([undefined, 'https://api.openai.com/v1', 'https://eu.api.openai.com/v1'])(
  'OpenAI at %s is asked not to reason or store',
  (baseUrl) => {
    expect(toParameters({ ...settings, baseUrl }, request, new Set())).toEqual({
      ...shared,
      store: false,
      reasoning_effort: 'none',
      max_completion_tokens: 500,
    });
  },
);

test('an OpenAI model that must reason gets room for it', () => {
  const body = toParameters(settings, request, new Set(['reasoning_effort']));
  expect(body.reasoning_effort).toBeUndefined();
  expect(body.max_completion_tokens).toBe(8500);
});

test('another server gets only the parameters that all of them know', () => {
  const body = toParameters({ ...settings, baseUrl: 'http://localhost:11434/v1' }, request, new Set());
  expect(body).toEqual({ ...shared, max_tokens: 500 });
});

test('OpenAI never gets a schema that its strict mode would reject', () => {
  const format = { name: 'chain', schema: { title: 'plain' }, narrowSchema: { title: 'narrow' } };
  expect(toParameters(settings, { ...request, format }, new Set()).response_format).toEqual({
    type: 'json_schema',
    json_schema: { name: 'chain', schema: { title: 'plain' }, strict: true },
  });
});
