// Runs `cod start` under duplicate deliveries, Slack and model faults and SIGKILLs, and audits the result.
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { parseConfig } from '../src/config.ts';
import { startSandbox, TEAM } from '../src/sandbox/sandbox.ts';
import { openDatabase } from '../src/store/database.ts';
import { createLeases } from '../src/store/leases.ts';
import { scratchDatabase } from '../test/support/database.ts';
import { startModelServer } from '../test/support/model-server.ts';
import { startReplica } from '../test/support/process.ts';
import { audit, pressRetry } from './faults/audit.ts';
import { modelFaults, slackFaults } from './faults/injection.ts';
import { type Asked, ask } from './faults/people.ts';
import { seeded } from './faults/random.ts';

const { values: flags } = parseArgs({
  options: {
    requests: { type: 'string', default: '500' },
    seed: { type: 'string', default: '1' },
    postgres: { type: 'string' },
  },
});
const REQUESTS_PER_KILL = 25;
const SETTLE_LIMIT_MS = 10 * 60_000;

const injected: Record<string, number> = {};
const tally = (fault: string): void => {
  injected[fault] = (injected[fault] ?? 0) + 1;
};

const slack = await startSandbox({ rateLimits: false, retryDelaysMs: [0, 3000, 10_000] });
const model = await startModelServer(modelFaults(seeded(flags.seed, 'model'), tally));
const database = await scratchDatabase(flags.postgres);
const settings = {
  ...slack.settings,
  ...database.settings,
  OPENAI_BASE_URL: model.url,
  COD_MODEL_TIMEOUT: '2',
  COD_USER_LIMIT: '0',
};
const replicas = (flags.postgres ? [1, 2] : [1]).map(() => startReplica(settings));

try {
  await Promise.all(replicas);
  const db = await openDatabase(parseConfig(settings));
  slack.injectFaults(slackFaults(seeded(flags.seed, 'slack'), tally));

  const random = seeded(flags.seed, 'people');
  const requests: Asked[] = [];
  for (let number = 1; number <= Number(flags.requests); number++) {
    await slack.waitFor(() => slack.connections() > 0, 60_000);
    requests.push(ask(slack, number, random, () => tally('duplicate delivery')));
    if (number % REQUESTS_PER_KILL === 0) {
      await sleep(random() * 20);
      const victim = Math.floor(random() * replicas.length);
      await (await replicas[victim])?.kill('SIGKILL');
      tally('SIGKILL');
      replicas[victim] = startReplica(settings);
    }
    await sleep(random() * 600);
  }
  await Promise.all([...replicas, ...requests.map(({ acknowledged }) => acknowledged)]);

  const pressed = new Set<string>();
  const deadline = Date.now() + SETTLE_LIMIT_MS;
  const { pending } = createLeases(db, TEAM.id);
  while (Date.now() < deadline && ((await pending()).length > 0 || (await pressRetry(slack, pressed)) > 0))
    await sleep(500);
  await db.destroy();

  slack.injectFaults();
  const { faults, facts } = await audit(slack, requests);
  console.log(
    `${requests.length} requests, seed ${flags.seed}, ${flags.postgres ? 'two replicas on PostgreSQL' : 'SQLite'}`,
  );
  console.table({ ...injected, 'Retry pressed': pressed.size, ...facts, ...faults });
  if (facts.acknowledged === 0 || Object.values(faults).some((count) => count > 0)) process.exitCode = 1;
} finally {
  await Promise.allSettled(replicas.map(async (replica) => (await replica).kill('SIGKILL')));
  await Promise.all([slack.close(), model.close(), database.drop()]);
}
