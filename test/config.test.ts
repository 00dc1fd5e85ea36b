import { parseEnv } from 'node:util';
import { expect, test } from 'vitest';
import { parseConfig, slackSettings } from '../src/config.ts';
import { readPackageFile } from '../src/package.ts';
import { failures } from '../src/phrases/failures.ts';

const slack = (environment) => slackSettings(parseConfig(environment));

test('the Slack settings choose the mode', () => {
  expect(slack({})).toBeUndefined();
  expect(slack({ SLACK_BOT_TOKEN: 'b', SLACK_APP_TOKEN: 'a', SLACK_SIGNING_SECRET: 's' }).mode).toBe(
    'socket',
  );
  expect(slack({ SLACK_BOT_TOKEN: 'b', SLACK_APP_TOKEN: ' ', SLACK_SIGNING_SECRET: 's' }).mode).toBe('http');
});

test.each([
  [{ SLACK_BOT_TOKEN: 'b' }, /Set SLACK_APP_TOKEN .* or SLACK_SIGNING_SECRET/],
  [{ SLACK_APP_TOKEN: 'a' }, /Set SLACK_BOT_TOKEN\.$/],
  [{ NODE_ENV: 'production' }, /SLACK_BOT_TOKEN, and SLACK_APP_TOKEN/],
  [{ PORT: 'eighty' }, /PORT must be a whole number from 0 to 65535/],
  [{ COD_SMALL_MODEL: 'tiny' }, /COD_SMALL_MODEL must be true or false/],
  [{ COD_LANG: 'xx' }, /COD_LANG must be a language/],
  [{ OPENAI_BASE_URL: 'localhost:8080' }, /OPENAI_BASE_URL must be an address/],
  [{ DATABASE_URL: 'mysql://u:secret@db/x' }, /DATABASE_URL must start with postgres:\/\/\.$/],
])('%j is an error that names the setting', (environment, message) => {
  expect(() => slack(environment)).toThrow(message);
});

test('a key alone means OpenAI, and neither key nor address means no model', () => {
  expect(parseConfig({}).model).toBeUndefined();
  expect(parseConfig({ OPENAI_API_KEY: 'k' }).model).toMatchObject({
    model: 'gpt-6-luna',
    contextTokens: 250_000,
  });
});

test.each([
  ['https://eu.api.openai.com/v1', 250_000, 30],
  ['https://openrouter.ai/api/v1', 128_000, 60],
  ['https://acme.openai.azure.com/openai/v1?api-version=preview', 128_000, 60],
  ['http://localhost:8080/v1', 4096, 180],
  ['http://[::1]:8080/v1', 4096, 180],
  ['http://192.168.1.20:8080/v1', 4096, 180],
  ['http://llama:8080/v1', 4096, 180],
  ['http://host.docker.internal:8080/v1', 4096, 180],
  ['http://gpu.example.com:11434/v1', 4096, 180],
])(
  '%s gets a window of %i tokens and %i s of silence, and is not taken for a small model',
  (url, contextTokens, seconds) => {
    expect(parseConfig({ OPENAI_BASE_URL: url }).model).toMatchObject({
      contextTokens,
      silenceMs: seconds * 1000,
      small: false,
    });
  },
);

test('the model’s settings override what its address suggests', () => {
  const environment = {
    OPENAI_API_KEY: 'k',
    COD_CONTEXT_TOKENS: '8192',
    COD_MODEL_TIMEOUT: '900',
    COD_SMALL_MODEL: 'true',
  };
  expect(parseConfig(environment).model).toMatchObject({
    contextTokens: 8192,
    silenceMs: 900_000,
    small: true,
  });
});

test('.env.example, copied as it is, changes nothing', () => {
  expect(parseConfig(parseEnv(readPackageFile('.env.example')))).toEqual(parseConfig({}));
});

test('every failure has the same values in English and Japanese', () => {
  const names = (text) => [...new Set(text.match(/(?<=\{)\w+/g))].sort();
  for (const [code, { en, ja }] of Object.entries(failures)) expect(names(ja), code).toEqual(names(en));
});
