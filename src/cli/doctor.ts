import { type Config, loadConfig, type SlackSettings, slackSettings } from '../config.ts';
import { Failure } from '../failure.ts';
import { createLog } from '../ops/log.ts';
import { identify, tokenFailure } from '../slack/identity.ts';
import { slackLogger } from '../slack/logger.ts';
import { createAppLink, requiredScopes } from '../slack/manifest.ts';
import { classify } from '../slack/outbox/errors.ts';
import { createOutbox, createWebClient } from '../slack/outbox/outbox.ts';
import { openDatabase } from '../store/database.ts';
import { checkModel } from './doctor-model.ts';

async function checkSlack(slack: SlackSettings | undefined): Promise<string> {
  if (!slack) return 'Not configured, so `cod start` opens the sandbox.';
  const client = (token: string) => createWebClient(token, slack.apiUrl, slackLogger(createLog('silent')));
  const { teamName, scopes } = await identify(createOutbox(client(slack.botToken)));
  const missing = requiredScopes.filter((scope) => !scopes.includes(scope));
  if (missing.length > 0) throw new Failure('missing_scope', { scope: missing.join(', ') });
  if (slack.mode === 'http')
    return `${teamName}, over HTTP, with every scope. Only a delivery can test the signing secret.`;
  await client(slack.appToken)
    .apps.connections.open()
    .catch((cause) => {
      throw tokenFailure('SLACK_APP_TOKEN', classify(cause));
    });
  return `${teamName}, in Socket Mode, with every scope.`;
}

async function checkDatabase(config: Config): Promise<string> {
  await (await openDatabase(config)).destroy();
  return `${config.databaseUrl ? 'PostgreSQL' : `SQLite in ${config.dataDir}`}, up to date.`;
}

export async function doctor(): Promise<void> {
  const config = loadConfig();
  const checks: Record<string, () => Promise<string>> = {
    Settings: async () => 'Valid.',
    Slack: async () => checkSlack(slackSettings(config)),
    Model: () => checkModel(config.model),
    Database: () => checkDatabase(config),
  };
  const failed: string[] = [];
  for (const [name, check] of Object.entries(checks)) {
    try {
      console.log(`✓ ${name}: ${await check()}`);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      console.log(`✗ ${name}: ${error.message}`);
      failed.push(name);
    }
  }
  console.log(`\nTo create the Slack app from its manifest, open:\n${createAppLink}`);
  if (failed.length > 0) throw new Failure('checks_failed', { names: failed.join(', ') });
}
