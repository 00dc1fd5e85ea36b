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
  [{ COD_LANG: 'xx' }, /COD_LANG must be a language/],
  [{ OPENAI_BASE_URL: 'localhost:8080' }, /OPENAI_BASE_URL must be an address/],
  [{ DATABASE_URL: 'mysql://u:secret@db/x' }, /DATABASE_URL must start with postgres:\/\/\.$/],
])('%j is an error that names the setting', (environment, message) => {
  expect(() => slack(environment)).toThrow(message);
});

test('only OpenAI itself is trusted with a large context', () => {
  const model = (environment) => parseConfig(environment).model;
  expect(model({})).toBeUndefined();
  expect(model({ OPENAI_API_KEY: 'k' })).toMatchObject({ model: 'gpt-6-luna', contextTokens: 250_000 });
  expect(model({ OPENAI_API_KEY: 'k', OPENAI_BASE_URL: 'https://eu.api.openai.com/v1' }).contextTokens).toBe(
    250_000,
  );
  expect(model({ OPENAI_BASE_URL: 'http://localhost:8080/v1' }).contextTokens).toBe(4096);
});

test('.env.example, copied as it is, changes nothing', () => {
  expect(parseConfig(parseEnv(readPackageFile('.env.example')))).toEqual(parseConfig({}));
});

test('every failure has the same values in English and Japanese', () => {
  const names = (text) => [...new Set(text.match(/(?<=\{)\w+/g))].sort();
  for (const [code, { en, ja }] of Object.entries(failures)) expect(names(ja), code).toEqual(names(en));
});
