// Usage: npx tsx bench/chain.ts DATA RUNS SET [WRITER...|judge]. With nothing after SET, the saved runs are only scored.
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { loadConfig } from '../src/config.ts';
import { createModel } from '../src/model/model.ts';
import { CONTESTANTS, compete } from './chain/contestants.ts';
import { type Judgement, judge, prefers, type Runs, saysYes } from './chain/judge.ts';
import { type Run, readSaved, saveMissing } from './chain/runs.ts';
import { actionFigures, chainFigures } from './chain/scores.ts';
import { loadSets, type Sample } from './chain/sources.ts';
import { share } from './jsonl.ts';

/** All at once, for a model that answers in batches. */
const CONCURRENCY = 50;

const [, folder, set = '', ...tasks] = process.argv.slice(2);
const samples = (await loadSets())[set];
if (!folder || !samples) throw new Error('Usage: npx tsx bench/chain.ts DATA RUNS SET [WRITER...|judge]');
const pathOf = (task: string): string => join(folder, `${set}.${task}.jsonl`);

async function savedRuns(): Promise<Runs> {
  const runs: Runs = new Map();
  for (const name of Object.keys(CONTESTANTS)) {
    const saved = await readSaved<Run>(pathOf(name));
    if (saved.length > 0) runs.set(name, saved);
  }
  return runs;
}

await mkdir(folder, { recursive: true });
for (const task of tasks) {
  const settings = loadConfig().model;
  if (!settings) throw new Error('Set OPENAI_API_KEY, or OPENAI_BASE_URL and COD_MODEL');
  const [model, runs] = [createModel(settings), await savedRuns()];
  const isWritten = ({ id }: Sample): boolean =>
    [...runs.values()].every((own) => own.some((run) => run.id === id));
  const ready = task === 'judge' ? samples.filter(isWritten) : samples;
  await saveMissing(pathOf(task), ready, settings.small ? 1 : CONCURRENCY, (sample) =>
    task === 'judge' ? judge(model, set, sample, runs) : compete(task, model, sample),
  );
}

const runs = await savedRuns();
const judgements = await readSaved<Judgement>(pathOf('judge'));
for (const [name, saved] of runs) {
  console.log(name, await chainFigures(samples, saved));
  if (set === 'threads') console.log(actionFigures(saved));
}

if (set === 'mixed') {
  const groups = ['', ...new Set(samples.map(({ group }) => group))].map((group) => {
    const own = judgements.filter(({ id }) => id.startsWith(group));
    const wins = (loser: string): string => share(own.map((judgement) => prefers(judgement, 'ours', loser)));
    return [
      group || 'all',
      { 'ours over the authors’': wins('authors'), 'ours over 89cdd87’s': wins('released') },
    ];
  });
  console.table(Object.fromEntries(groups));
} else if (judgements[0]) {
  for (const question of Object.keys(JSON.parse(judgements[0].reply)).filter((key) => key !== 'why'))
    console.log(question, share(judgements.map((judgement) => saysYes(judgement, question))));
}
