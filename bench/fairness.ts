// Times one person's small pastes, and acknowledgements, alone and beside another person's worst inputs.
// Usage: npx tsx bench/fairness.ts [--rounds 2] [--only WORDS] [--no-model] [--main OTHER/dist/cli/main.js]
import { spawn } from 'node:child_process';
import { tmpdir } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { APP, plainText, type Sandbox } from '../src/sandbox/sandbox.ts';
import { isFinishedCard } from '../test/support/cards.ts';
import { FERRY_STEPS, ferry } from '../test/support/ferry.ts';
import { chainReply, type ModelRequest, type Reply, startModelServer } from '../test/support/model-server.ts';
import { startReplica, untilReady } from '../test/support/process.ts';
import { ENDLESS, LOADS, type Load } from './fairness/loads.ts';
import { openStage, percentile, watch } from './stage.ts';

const { values: flags } = parseArgs({
  options: {
    rounds: { type: 'string', default: '2' },
    only: { type: 'string', default: '' },
    'no-model': { type: 'boolean' },
    main: { type: 'string' },
  },
});

const PASTES_ALONE = 3;
/** No paste starts later than this into a load, and none is waited for longer than the other. */
const LONGEST_LOAD_MS = 10_000;
const LONGEST_PASTE_MS = 30_000;
const PROBE_MS = 50;
/** Faster than any hosted model, so that little waiting can hide behind it. */
const PACE = { firstTokenMs: 200, tokensPerSecond: 1000 };

function reply({ prompt }: ModelRequest): Reply {
  if (prompt.includes(ENDLESS))
    return {
      text: `{"steps":[{"missing":[${'"a",'.repeat(100_000)}`,
      pace: { ...PACE, tokensPerSecond: 10_000 },
    };
  if (prompt.includes('"missing"')) return { text: chainReply(FERRY_STEPS), pace: PACE };
  if (prompt.includes('"keep"'))
    return JSON.stringify({ keep: Array.from({ length: 300 }, (_, at) => at + 1) });
  const lines = [
    { kind: 'topic', title: 'Ferry', passages: [1], steps: FERRY_STEPS.map(({ summary }) => summary) },
  ];
  return {
    text: JSON.stringify(prompt.includes('Check each numbered sentence') ? { checks: [] } : { lines }),
    pace: PACE,
  };
}

let pastes = 0;

/** By a newcomer who names another, so that no cache knows the text or either of them. */
async function paste(slack: Sandbox): Promise<number> {
  const person = slack.as(`Paster ${++pastes}`);
  slack.as(`Colleague${pastes}`);
  const answered = watch(
    slack,
    async () => (await person.dm(`${ferry(`Report ${pastes}`)} Ask @colleague${pastes}.`)).deliveries[0],
    ({ message, text }) => {
      if (message.channel !== person.dmChannel) return false;
      if (text.startsWith('⚠')) throw new Error(text);
      return isFinishedCard(message);
    },
  );
  return Promise.race([
    answered.then(({ ms }) => ms),
    sleep(LONGEST_PASTE_MS, LONGEST_PASTE_MS, { ref: false }),
  ]);
}

async function round(load: Load) {
  const model = await startModelServer(reply);
  const { main } = flags;
  const { slack, megabytes, close } = await openStage(
    flags['no-model'] ? {} : { OPENAI_BASE_URL: model.url, COD_CONTEXT_TOKENS: '250000' },
    main
      ? (env) =>
          untilReady(spawn(process.execPath, [main, 'start'], { env: { PORT: '0', ...env }, cwd: tmpdir() }))
      : startReplica,
  );
  const { ask, answers } = load(slack, slack.as('maya'));
  await paste(slack);
  const alone: number[] = [];
  while (alone.length < PASTES_ALONE) alone.push(await paste(slack));

  const outcomes = new Map<string, string>();
  slack.onChange((change) => {
    if (change.kind === 'home' || change.message.user !== APP.userId) return;
    const [{ ts }, text] = [change.message, plainText(change.message)];
    if (/Report \d/.test(text)) return;
    if (text.startsWith('⚠')) outcomes.set(ts, text.slice(0, 40));
    else if (isFinishedCard(change.message)) outcomes.set(ts, 'card');
  });
  const probes: Promise<number>[] = [];
  const probe = async (): Promise<number> => (await slack.as('theo').command('help')).ms;
  await ask();
  const prober = setInterval(() => probes.push(probe()), PROBE_MS);
  const beside: number[] = [];
  for (const end = Date.now() + LONGEST_LOAD_MS; outcomes.size < answers && Date.now() < end; )
    beside.push(await paste(slack));
  clearInterval(prober);
  const result = {
    alone,
    beside,
    acks: await Promise.all(probes),
    megabytes: megabytes(),
    ends: [...outcomes.values()],
  };
  await Promise.all([close(), model.close()]);
  return result;
}

const table: Record<string, object> = {};
for (const [name, load] of Object.entries(LOADS).filter(([name]) => new RegExp(flags.only).test(name))) {
  const rounds: Awaited<ReturnType<typeof round>>[] = [];
  while (rounds.length < Number(flags.rounds)) rounds.push(await round(load));
  const all = (key: 'alone' | 'beside' | 'acks'): number[] => rounds.flatMap((result) => result[key]);
  table[name] = {
    'alone, ms': percentile(all('alone'), 0.5),
    'beside, ms': percentile(all('beside'), 0.5),
    'worst, ms': percentile(all('beside'), 1),
    pastes: all('beside').length,
    'ack p99, ms': percentile(all('acks'), 0.99),
    acks: all('acks').length,
    MB: Math.max(...rounds.map(({ megabytes }) => megabytes)),
    'the load got': [...new Set(rounds.flatMap(({ ends }) => ends))].join(', ') || 'nothing yet',
  };
  console.error(name, JSON.stringify(table[name]));
}
console.table(table);
