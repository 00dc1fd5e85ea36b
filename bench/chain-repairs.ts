// How many of GPT-4's own chains the writer pays to repair. Usage: npx tsx bench/chain-repairs.ts DATA
import { z } from 'zod';
import { createModel } from '../src/model/model.ts';
import { createModelWriter } from '../src/writers/model/writer.ts';
import { chainReply, startModelServer } from '../test/support/model-server.ts';
import { asSource, readData, report, share } from './jsonl.ts';

/** The first chains are the paper's. The others were asked for 50 words. */
const PAPER_CHAINS = 7;

const rows = await readData(
  'replay-chains.jsonl',
  z.object({
    article: z.string(),
    steps: z.array(z.object({ missing: z.array(z.string()), summary: z.string() })),
  }),
);

const results: { calls: number; heldBack: boolean }[] = [];
for (const [at, { article, steps }] of rows.entries()) {
  const server = await startModelServer([chainReply(steps)]);
  const writer = createModelWriter(createModel(server.settings));
  let heldBack = true;
  for await (const { stage } of writer.write(asSource(article, 'en'), { words: at < PAPER_CHAINS ? 80 : 50 }))
    if (stage === 'anchored') heldBack = false;
  results.push({ calls: server.requests.length, heldBack });
  await server.close();
}

report('Replayed chains', results, (part) => ({
  repaired: share(part.map(({ calls }) => calls > 1)),
  'step 3 waited for it': share(part.map(({ heldBack }) => heldBack)),
}));
