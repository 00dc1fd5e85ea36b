import { setTimeout as sleep } from 'node:timers/promises';
import {
  type Config,
  type Environment,
  loadEnvironment,
  parseConfig,
  type SlackSettings,
  slackSettings,
} from '../config.ts';
import { createLog } from '../ops/log.ts';
import { onPort } from '../ops/port.ts';
import { startService } from '../service.ts';

// Together under the ten seconds that Docker allows between SIGTERM and SIGKILL.
const GRACE_MS = 6000;
const HAND_BACK_MS = 3000;

async function serve(config: Config, slack: SlackSettings, logLevel: string): Promise<void> {
  const log = createLog(config.logLevel ?? logLevel);
  const service = await startService(config, slack, log);
  const exitCode = new Promise<number>((resolve) => {
    // `npm start` passes on a Ctrl-C that the terminal has sent already, so repeats are ignored.
    process.on('SIGTERM', () => resolve(0)).on('SIGINT', () => resolve(0));
    // This is how the socket client reports that it can't reconnect, as when its token is revoked.
    process.on('unhandledRejection', (error) => {
      log.error({ error }, 'cannot go on; `cod doctor` may say why');
      resolve(1);
    });
  });
  void exitCode.then(async (code) => {
    // What isn't handed back in time is taken over when its lease runs out.
    await Promise.race([service.stop(GRACE_MS).catch(() => {}), sleep(GRACE_MS + HAND_BACK_MS)]);
    process.exit(code);
  });
}

async function openSandbox(environment: Environment, { port, model }: Config): Promise<void> {
  const { startSandbox } = await import('../sandbox/sandbox.ts');
  const sandbox = await onPort(port, true, (port) => startSandbox({ port }));
  const config = parseConfig({ ...environment, ...sandbox.settings, PORT: '0' });
  const slack = slackSettings(config);
  if (slack) await serve(config, slack, 'warn');
  await sandbox.showExample();
  const writer = model
    ? `by ${model.model}`
    : 'without a model; set OPENAI_API_KEY or OPENAI_BASE_URL to use one';
  console.log(
    `\nSlack isn't configured, so cod is running in its sandbox:\n\n  ${sandbox.url}\n\nSummaries are written ${writer}.`,
  );
}

export async function start(): Promise<void> {
  const environment = loadEnvironment();
  const config = parseConfig(environment);
  const slack = slackSettings(config);
  await (slack ? serve(config, slack, 'info') : openSandbox(environment, config));
}
