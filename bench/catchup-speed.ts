// Usage: npx tsx bench/catchup-speed.ts DATA. Linux only, since it reads the bot's CPU time from /proc.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { STEP_COUNT } from '../src/density/chain.ts';
import { channels } from '../src/sandbox/sandbox.ts';
import { type ModelRequest, startModelServer } from '../test/support/model-server.ts';
import { readWeeks } from './catchup/weeks.ts';
import { openStage, percentile, watch } from './stage.ts';

const MESSAGES = 1000;
const RUNS = 6;
const TOPICS = 7;
const MS_A_TICK = 10;
/** Long enough for the bot's own pacing of `conversations.history` not to count. */
const PAUSE_MS = 5000;

const week = (await readWeeks()).find(({ messages }) => messages.length >= MESSAGES);
if (!week) throw new Error(`No week has ${MESSAGES} messages`);
const messages = week.messages.slice(0, MESSAGES);
const sentences = messages.flatMap(({ text }, at) =>
  /^[^<`\n]{150,220}$/.test(text) ? { text, passages: [at + 1] } : [],
);

/** Answers at once, with lines of a real recap's size that differ from run to run. */
function instantReply({ prompt }: ModelRequest, call: number): string {
  const count = TOPICS * STEP_COUNT;
  if (prompt.includes('Check each numbered sentence')) {
    const verdict = { passages: [1], quotes: [], faults: [], correction: '' };
    return JSON.stringify({
      checks: Array.from({ length: 2 * count }, (_, at) => ({ ...verdict, sentence: at + 1 })),
    });
  }
  const lines = Array.from({ length: TOPICS }, (_, topic) => {
    const own = sentences.slice(call + topic * STEP_COUNT).slice(0, STEP_COUNT);
    return {
      kind: 'topic',
      title: `Topic ${topic}`,
      passages: own[0]?.passages,
      steps: own.map(({ text }) => text),
    };
  });
  return JSON.stringify({ lines });
}

async function measure(settings: Record<string, string>): Promise<Record<string, number>> {
  const { slack, bot, close } = await openStage(settings);
  const cpuMs = (): number => {
    const [user, system] = readFileSync(`/proc/${bot.child.pid}/stat`, 'utf8').split(' ').slice(13, 15);
    return (Number(user) + Number(system)) * MS_A_TICK;
  };
  const shift = Date.now() - 60_000 - Date.parse(messages.at(-1)?.at ?? '');
  slack.seed(
    channels.launch,
    messages.map(({ at, user, text }) => ({ by: user, at: Date.parse(at) + shift, text })),
  );
  const runs: { ms: number; cpu: number }[] = [];
  for (let run = 0; run < RUNS; run++) {
    // A new message, so that nothing worked out for the last run can serve this one.
    await slack.as('theo').post(`Run ${run}`, { channel: channels.launch });
    await sleep(PAUSE_MS);
    const before = cpuMs();
    const { ms, seen } = await watch(
      slack,
      () => slack.as('maya').command('catchup 8d', { channel: channels.launch }),
      ({ text }) => /Density|⚠/.test(text),
    );
    if (!seen.at(-1)?.text.includes('Topics')) throw new Error(seen.at(-1)?.text);
    runs.push({ ms, cpu: cpuMs() - before });
  }
  await close();
  const [first, ...warm] = runs;
  return {
    'first, ms': Math.round(first?.ms ?? 0),
    'first, CPU ms': first?.cpu ?? 0,
    'median, ms': percentile(
      warm.map(({ ms }) => ms),
      0.5,
    ),
    'median, CPU ms': percentile(
      warm.map(({ cpu }) => cpu),
      0.5,
    ),
  };
}

const model = await startModelServer(instantReply);
console.table({
  excerpts: await measure({}),
  'instant model': await measure({ OPENAI_BASE_URL: model.url, COD_CONTEXT_TOKENS: '250000' }),
});
await model.close();
