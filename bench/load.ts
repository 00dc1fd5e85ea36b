// Measures acknowledgements under bursts of 200 commands, and memory over many requests.
// Usage: npx tsx bench/load.ts [--requests 5000] [--spread MS] [--postgres URL]
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { labels } from '../src/sandbox/sandbox.ts';
import { FERRY_STEPS, ferry } from '../test/support/ferry.ts';
import { chainReply, startModelServer } from '../test/support/model-server.ts';
import { startReplica } from '../test/support/process.ts';
import { openStage, percentile } from './stage.ts';

const { values: flags } = parseArgs({
  options: {
    requests: { type: 'string', default: '5000' },
    spread: { type: 'string', default: '0' },
    postgres: { type: 'string' },
  },
});
const BURST = 200;

const model = await startModelServer([chainReply(FERRY_STEPS)]);
const { slack, megabytes, close } = await openStage(
  { OPENAI_BASE_URL: model.url },
  startReplica,
  flags.postgres,
);
let finished = 0;
slack.onChange((change) => {
  if (change.kind !== 'home' && labels(change.message).includes('Sources')) finished++;
});

const bursts = [];
for (let sent = BURST; sent <= Number(flags.requests); sent += BURST) {
  const texts = Array.from({ length: BURST }, (_, index) => ferry(`Report ${sent + index}`));
  const deliveries = await Promise.all(
    texts.map(async (text, index) => {
      await sleep((index * Number(flags.spread)) / BURST);
      return slack.as('maya').command(text);
    }),
  );
  if (!deliveries.every(({ acknowledged }) => acknowledged))
    throw new Error('A command was not acknowledged');
  const times = deliveries.map(({ ms }) => ms);
  for (const deadline = Date.now() + 120_000; finished < sent; await sleep(100)) {
    if (Date.now() > deadline) throw new Error(`Only ${finished} of ${sent} were answered`);
  }
  bursts.push({
    requests: sent,
    'ack p50, ms': percentile(times, 0.5),
    'ack p99, ms': percentile(times, 0.99),
    'resident MB': megabytes(),
  });
}
await Promise.all([close(), model.close()]);
console.table(bursts);
