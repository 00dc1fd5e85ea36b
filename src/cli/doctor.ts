import { type Config, loadConfig, type SlackSettings, slackSettings } from '../config.ts';
import { Failure } from '../failure.ts';
import { createModel } from '../model/model.ts';
import { createLog } from '../ops/log.ts';
import { identify, tokenFailure } from '../slack/identity.ts';
import { slackLogger } from '../slack/logger.ts';
import { createAppLink, requiredScopes } from '../slack/manifest.ts';
import { classify } from '../slack/outbox/errors.ts';
import { createOutbox, createWebClient } from '../slack/outbox/outbox.ts';
import { openDatabase } from '../store/database.ts';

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

async function checkModel({ model }: Config): Promise<string> {
  if (!model)
    return 'None, so the extractive writer is used. Set OPENAI_API_KEY or OPENAI_BASE_URL for a model.';
  const { shutdownDate } = await createModel(model).probe();
  const warning = shutdownDate
    ? ` It shuts down on ${shutdownDate}: choose another COD_MODEL before then.`
    : '';
  return `${model.model} answers, with a context of ${model.contextTokens.toLocaleString('en')} tokens.${warning}`;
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
    Model: () => checkModel(config),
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
