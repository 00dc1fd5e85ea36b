import { type Config, loadConfig, loadEnvironment, type SlackSettings, slackSettings } from '../config.ts';
import { Failure } from '../failure.ts';
import { createAppLink, requiredScopes } from '../manifest.ts';
import { createLog } from '../ops/log.ts';
import { type ProxySettings, proxySettings } from '../proxy.ts';
import { identify, tokenFailure } from '../slack/identity.ts';
import { slackLogger } from '../slack/logger.ts';
import { classify } from '../slack/outbox/errors.ts';
import { createOutbox, createWebClient } from '../slack/outbox/outbox.ts';
import { openDatabase } from '../store/database.ts';
import { createWriteCheck } from '../store/write-check.ts';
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
  const db = await openDatabase(config);
  try {
    await createWriteCheck(db, config)();
  } catch (cause) {
    throw new Failure('database_unwritable', { reason: (cause as Error).message }, { cause });
  } finally {
    await db.destroy();
  }
  return `${config.databaseUrl ? 'PostgreSQL' : `SQLite in ${config.dataDir}`}, up to date.`;
}

async function checkQueue(databaseUrl: string): Promise<string> {
  const { findObstacle, openBullQueue } = await import('../queue/bullmq.ts');
  const obstacle = await findObstacle(databaseUrl);
  if (obstacle) return `In each process, since ${obstacle}. Replicas still share the work.`;
  // With no worker, so that no running replica loses a request to it.
  await (await openBullQueue(databaseUrl, 'doctor', () => {})).close();
  return 'BullMQ, shared by all replicas.';
}

function describeProxy({ httpProxy, httpsProxy }: ProxySettings): string {
  const route = (proxy: string): string => (proxy ? `through ${new URL(proxy).host}` : 'directly');
  return `HTTPS goes ${route(httpsProxy)} and HTTP ${route(httpProxy)}, except to this machine and NO_PROXY.`;
}

export async function doctor(): Promise<void> {
  const config = loadConfig();
  const { databaseUrl } = config;
  const proxy = proxySettings(loadEnvironment());
  const checks: Record<string, () => Promise<string>> = {
    Settings: async () => 'Valid.',
    ...(proxy && { Proxy: async () => describeProxy(proxy) }),
    Slack: async () => checkSlack(slackSettings(config)),
    Model: () => checkModel(config.model),
    Database: () => checkDatabase(config),
    ...(databaseUrl && { Queue: () => checkQueue(databaseUrl) }),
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
