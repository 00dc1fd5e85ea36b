import { App, LogLevel } from '@slack/bolt';
import { WebClient } from '@slack/web-api';
import { onTestFinished } from 'vitest';
import { type Sandbox, type SandboxOptions, startSandbox } from '../../src/sandbox/sandbox.ts';

export const SCOPES = [
  'app_mentions:read',
  'channels:history',
  'chat:write',
  'commands',
  'files:read',
  'groups:history',
  'im:history',
  'im:write',
  'users:read',
];

const ignore = () => {};
const silent = {
  debug: ignore,
  info: ignore,
  warn: ignore,
  error: ignore,
  setLevel: ignore,
  setName: ignore,
  getLevel: () => LogLevel.ERROR,
};

/** A sandbox for one test, with Slack's own client pointed at it. */
export async function open(options: SandboxOptions = {}) {
  const events = ['app_mention', 'message.im', 'app_home_opened'];
  const sandbox = await startSandbox({ scopes: SCOPES, events, ...options });
  onTestFinished(() => sandbox.close());
  const client = new WebClient(sandbox.settings.SLACK_BOT_TOKEN, {
    slackApiUrl: sandbox.settings.SLACK_API_URL,
    retryConfig: { retries: 0 },
    rejectRateLimitedCalls: true,
    logger: silent,
  });
  return { sandbox, client, maya: sandbox.as('maya'), theo: sandbox.as('theo') };
}

export async function connectBolt({ settings }: Sandbox, register?: (app: App) => void): Promise<App> {
  const app = new App({
    token: settings.SLACK_BOT_TOKEN,
    appToken: settings.SLACK_APP_TOKEN,
    socketMode: true,
    clientOptions: { slackApiUrl: settings.SLACK_API_URL },
    logLevel: LogLevel.ERROR,
  });
  register?.(app);
  await app.start();
  onTestFinished(async () => void (await app.stop()));
  return app;
}

export const plain = (text: string) => ({ type: 'plain_text' as const, text });

export const button = (label: string) => ({
  type: 'actions' as const,
  elements: [{ type: 'button' as const, action_id: 'press', text: plain(label), value: label }],
});

export const rich = (text: string) => ({
  type: 'rich_text' as const,
  elements: [{ type: 'rich_text_section' as const, elements: [{ type: 'text' as const, text }] }],
});
