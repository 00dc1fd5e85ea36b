import { existsSync, readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { z } from 'zod';
import { Failure } from './failure.ts';
import type { Limits } from './model/budget.ts';
import { defaultLimits, type ModelSettings } from './model/settings.ts';
import { findLanguage } from './options.ts';

export type Environment = Record<string, string | undefined>;

export type SlackSettings = { botToken: string; apiUrl?: string } & (
  | { mode: 'socket'; appToken: string }
  | { mode: 'http'; signingSecret: string }
);

export interface Config extends Limits {
  /** As given. Only the commands that talk to Slack need them complete: see `slackSettings`. */
  slack: { botToken?: string; appToken?: string; signingSecret?: string; apiUrl?: string };
  /** Absent when the extractive writer is to be used. */
  model?: ModelSettings;
  port?: number;
  bind?: string;
  dataDir: string;
  databaseUrl?: string;
  allowHosts: string[];
  allowExternal: boolean;
  /** The ids of channels that are never read. */
  denyChannels: string[];
  /** Unset keeps summaries until they are deleted. */
  retainDays?: number;
  /** Summaries per person per hour; 0 for no limit. */
  userLimit: number;
  /** Unasked cards a day in one watched channel. */
  watchLimit: number;
  /** The name of the emoji that asks for a summary. */
  reaction: string;
  concurrency: number;
  language?: string;
  logLevel?: string;
  production: boolean;
}

const wholeNumber = (min: number, max = Number.MAX_SAFE_INTEGER): z.ZodType<number> => {
  const error = `must be a whole number ${max < Number.MAX_SAFE_INTEGER ? `from ${min} to ${max}` : `of ${min} or more`}`;
  return z.coerce.number({ error }).int({ error }).min(min, { error }).max(max, { error });
};

const webAddress = z.url({
  protocol: /^https?$/,
  error: 'must be an address that starts with http:// or https://',
});

const flag = z.stringbool({ error: 'must be true or false' }).default(false);

const schema = z.object({
  SLACK_BOT_TOKEN: z.string().optional(),
  SLACK_APP_TOKEN: z.string().optional(),
  SLACK_SIGNING_SECRET: z.string().optional(),
  SLACK_API_URL: webAddress.optional(),
  PORT: wholeNumber(0, 65_535).optional(),
  OPENAI_API_KEY: z.string().optional(),
  OPENAI_BASE_URL: webAddress.optional(),
  COD_MODEL: z.string().default('gpt-6-luna'),
  COD_SMALL_MODEL: flag,
  COD_CONTEXT_TOKENS: wholeNumber(2048).optional(),
  COD_MODEL_TIMEOUT: wholeNumber(1, 3600).optional(),
  COD_DATA_DIR: z.string().default('data'),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must start with postgres://')
    .optional(),
  COD_ALLOW_HOSTS: z.string().default(''),
  COD_ALLOW_EXTERNAL: flag,
  COD_USER_LIMIT: wholeNumber(0).default(30),
  COD_DENY_CHANNELS: z
    .string()
    .regex(
      /^(?:[CG][A-Z\d]+(?:[\s,]+|$))*$/,
      'must be channel ids such as C0123ABCDEF, since names can change',
    )
    .default(''),
  COD_REQUEST_TOKENS: wholeNumber(0).default(3_000_000),
  COD_DAILY_TOKENS: wholeNumber(0).default(40_000_000),
  COD_RETAIN_DAYS: wholeNumber(2).optional(),
  COD_WATCH_LIMIT: wholeNumber(1).default(40),
  COD_REACTION: z
    .string()
    .regex(/^:?[\p{L}\p{N}_+'-]+:?$/u, 'must be an emoji’s name, such as fish')
    .default('fish'),
  COD_CONCURRENCY: wholeNumber(1).default(16),
  COD_LANG: z
    .string()
    .transform(findLanguage)
    .pipe(z.string('must be a language, such as en or ja'))
    .optional(),
  COD_BIND: z.string().optional(),
  LOG_LEVEL: z
    .enum(['debug', 'info', 'warn', 'error', 'silent'], 'must be debug, info, warn, error or silent')
    .optional(),
  NODE_ENV: z.string().optional(),
});

type Settings = z.infer<typeof schema>;

function modelSettings(settings: Settings): ModelSettings | undefined {
  const { OPENAI_API_KEY: apiKey, OPENAI_BASE_URL: baseUrl } = settings;
  if (!apiKey && !baseUrl) return undefined;
  const defaults = defaultLimits(baseUrl);
  return {
    apiKey,
    baseUrl,
    model: settings.COD_MODEL,
    small: settings.COD_SMALL_MODEL,
    contextTokens: settings.COD_CONTEXT_TOKENS ?? defaults.contextTokens,
    silenceMs: settings.COD_MODEL_TIMEOUT ? settings.COD_MODEL_TIMEOUT * 1000 : defaults.silenceMs,
  };
}

const listIn = (setting: string): string[] => setting.split(/[\s,]+/).filter(Boolean);

function withoutBlanks(environment: Environment): Environment {
  const trimmed = Object.entries(environment).map(([name, value]) => [name, value?.trim()]);
  return Object.fromEntries(trimmed.filter(([, value]) => value));
}

export function parseConfig(environment: Environment): Config {
  const { data: settings, error } = schema.safeParse(withoutBlanks(environment));
  if (error) {
    const problems = new Set(error.issues.map((issue) => `${issue.path.join('.')} ${issue.message}`));
    throw new Failure('bad_setting', { problem: [...problems].join('; ') });
  }
  return {
    slack: {
      botToken: settings.SLACK_BOT_TOKEN,
      appToken: settings.SLACK_APP_TOKEN,
      signingSecret: settings.SLACK_SIGNING_SECRET,
      apiUrl: settings.SLACK_API_URL,
    },
    model: modelSettings(settings),
    port: settings.PORT,
    bind: settings.COD_BIND,
    dataDir: settings.COD_DATA_DIR,
    databaseUrl: settings.DATABASE_URL,
    allowHosts: listIn(settings.COD_ALLOW_HOSTS),
    denyChannels: listIn(settings.COD_DENY_CHANNELS),
    requestTokens: settings.COD_REQUEST_TOKENS,
    dailyTokens: settings.COD_DAILY_TOKENS,
    retainDays: settings.COD_RETAIN_DAYS,
    allowExternal: settings.COD_ALLOW_EXTERNAL,
    userLimit: settings.COD_USER_LIMIT,
    watchLimit: settings.COD_WATCH_LIMIT,
    reaction: settings.COD_REACTION.replaceAll(':', '').toLowerCase(),
    concurrency: settings.COD_CONCURRENCY,
    language: settings.COD_LANG,
    logLevel: settings.LOG_LEVEL,
    production: settings.NODE_ENV === 'production',
  };
}

/** How to reach Slack, or nothing when no Slack setting is given and the sandbox may stand in. */
export function slackSettings({ slack, production }: Config): SlackSettings | undefined {
  const { botToken, appToken, signingSecret, apiUrl } = slack;
  if (botToken && appToken) return { mode: 'socket', botToken, appToken, apiUrl };
  if (botToken && signingSecret) return { mode: 'http', botToken, signingSecret, apiUrl };
  if (!production && !Object.values(slack).some(Boolean)) return undefined;
  const missing = [
    !botToken && 'SLACK_BOT_TOKEN',
    !appToken && !signingSecret && 'SLACK_APP_TOKEN (Socket Mode) or SLACK_SIGNING_SECRET (HTTP)',
  ];
  throw new Failure('missing_setting', { names: missing.filter(Boolean).join(', and ') });
}

/** The environment, over the `.env` file in the working folder. */
export function loadEnvironment(): Environment {
  const text = existsSync('.env') ? new TextDecoder().decode(readFileSync('.env')) : '';
  if (text.includes('\0'))
    throw new Failure('bad_setting', { problem: '.env must be saved as UTF-8, not UTF-16' });
  return { ...parseEnv(text), ...withoutBlanks(process.env) };
}

export const loadConfig = (): Config => parseConfig(loadEnvironment());
