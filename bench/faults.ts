// Runs `cod start` under duplicate deliveries, Slack and model faults and SIGKILLs, and audits the result.
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { parseConfig } from '../src/config.ts';
import { startSandbox, TEAM } from '../src/sandbox/sandbox.ts';
import { openDatabase } from '../src/store/database.ts';
import { createStore } from '../src/store/store.ts';
import { scratchDatabase } from '../test/support/database.ts';
import { startModelServer } from '../test/support/model-server.ts';
import { startReplica } from '../test/support/process.ts';
import { startSite } from '../test/support/site.ts';
import { audit, pressRetry } from './faults/audit.ts';
import { modelFaults, slackFaults } from './faults/injection.ts';
import { type Asked, createAsker, PEOPLE, prepare, SETTLE_LIMIT_MS } from './faults/people.ts';
import { seeded } from './faults/random.ts';

const { values: flags } = parseArgs({
  options: {
    requests: { type: 'string', default: '500' },
    seed: { type: 'string', default: '1' },
    postgres: { type: 'string' },
  },
});
const REQUESTS_PER_KILL = 20;
const MEAN_GAP_MS = 500;

const injected: Record<string, number> = {};
const tally = (fault: string): void => {
  injected[fault] = (injected[fault] ?? 0) + 1;
};

const slack = await startSandbox({ retryDelaysMs: [0, 3000, 10_000] });
const site = await startSite();
const model = await startModelServer(modelFaults(seeded(flags.seed, 'model'), tally));
const database = await scratchDatabase(flags.postgres);
const settings = {
  ...slack.settings,
  ...database.settings,
  OPENAI_BASE_URL: model.url,
  COD_MODEL_TIMEOUT: '2',
  COD_ALLOW_HOSTS: site.host,
  COD_USER_LIMIT: '0',
  COD_WATCH_LIMIT: flags.requests,
};
const replicas = (flags.postgres ? [1, 2] : [1]).map(() => startReplica(settings));

try {
  await Promise.all(replicas);
  const db = await openDatabase(parseConfig(settings));
  await prepare(slack);
  slack.injectFaults(slackFaults(seeded(flags.seed, 'slack'), tally));
  const started = Date.now();
  const stalls = monitorEventLoopDelay();
  stalls.enable();

  const random = seeded(flags.seed, 'people');
  const actors = PEOPLE.map((name) => slack.as(name));
  const ask = createAsker({ slack, site, db, actors, tally }, random);
  const asking: Promise<Asked>[] = [];
  for (let number = 1; number <= Number(flags.requests); number++) {
    await slack.waitFor(() => slack.connections() > 0, 60_000);
    asking.push(ask(number));
    if (number % REQUESTS_PER_KILL === 0) {
      await sleep(random() * 20);
      const victim = Math.floor(random() * replicas.length);
      await (await replicas[victim])?.kill('SIGKILL');
      tally('SIGKILL');
      replicas[victim] = startReplica(settings);
    }
    await sleep(random() * 2 * MEAN_GAP_MS);
  }
  await Promise.all(replicas);

  let requests: Asked[] | undefined;
  void Promise.all(asking).then((all) => {
    requests = all;
  });
  const store = createStore(db, TEAM.id);
  const isIdle = async (): Promise<boolean> =>
    requests !== undefined &&
    (await store.digests.due(Date.now())).length === 0 &&
    (await store.leases.pending()).length === 0;
  const pressed = new Set<string>();
  for (const deadline = Date.now() + SETTLE_LIMIT_MS; Date.now() < deadline; await sleep(500)) {
    const wasIdle = await isIdle();
    if ((await pressRetry(slack, actors, pressed)) === 0 && wasIdle) break;
  }
  const seconds = Math.round((Date.now() - started) / 1000);

  slack.injectFaults();
  const { byKind, faults } = await audit(slack, await Promise.all(asking));
  // These explain a fault, and have no say in whether there is one.
  const unfinished = await db
    .selectFrom('requests')
    .select(['delivery_key', 'status', 'failure', 'attempts'])
    .where('status', '!=', 'done')
    .execute();
  await db.destroy();
  console.log(`Seed ${flags.seed}, ${flags.postgres ? 'two replicas on PostgreSQL' : 'SQLite'}`);
  console.table({
    ...injected,
    'Retry pressed': pressed.size,
    'seconds until all was answered': seconds,
    // Past Slack's three seconds or a lease's ten, a fault may be the machine's.
    'longest stall of this process, ms': Math.round(stalls.max / 1e6),
  });
  console.table(byKind);
  if (faults.length > 0) console.error(faults.join('\n'), unfinished);
  if (!byKind.all?.acknowledged || faults.length > 0) process.exitCode = 1;
} finally {
  await Promise.allSettled(replicas.map(async (replica) => (await replica).kill('SIGKILL')));
  site.close();
  await Promise.all([slack.close(), model.close(), database.drop()]);
}
