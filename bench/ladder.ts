import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { loadConfig } from '../src/config.ts';
import { type Draft, STEP_COUNT } from '../src/density/chain.ts';
import type { Verdict } from '../src/density/rules.ts';
import { createModel, type Model } from '../src/model/model.ts';
import { sourceText } from '../src/sources/passages.ts';
import { readText } from '../src/sources/read.ts';
import { assess } from '../src/writers/analysis.ts';
import { grow } from '../src/writers/model/grow.ts';
import { readDrafts } from '../src/writers/model/reply.ts';
import { targetFor } from '../src/writers/target.ts';
import { readBaseline } from './ladder-baseline.ts';
import { type Article, type Run, readLines, runMissing } from './ladder-runs.ts';

const ARTICLES = 20;
const CONCURRENCY = 4;
const CONTEXT_TOKENS = 4096;
const BASELINE_TOKENS = 1200;
/** On a CPU, a call can wait this long for a free slot. */
const SILENCE_MS = 900_000;

const [data, folder] = process.argv.slice(2);
if (!data || !folder) throw new Error('Usage: npx tsx bench/ladder.ts DATA RUNS_FOLDER');

const articles = (await readLines<Article>(join(data, 'news-highlights.jsonl')))
  .sort((a, b) => a.article.length - b.article.length)
  .slice(0, ARTICLES);
const authorsPrompt = await readFile(join(data, 'paper-prompt.txt'), 'utf8');
const paths = { authors: join(folder, 'authors.jsonl'), ours: join(folder, 'ours.jsonl') };

async function writeAuthors(model: Model, article: string): Promise<undefined> {
  const content = authorsPrompt.replace('{{ARTICLE}}', () => article);
  for await (const _ of model.stream({ messages: [{ role: 'user', content }], maxTokens: BASELINE_TOKENS }));
}

async function writeOurs(model: Model, article: string): Promise<Draft[]> {
  const source = await readText(article);
  const job = {
    model,
    contextTokens: CONTEXT_TOKENS,
    source,
    text: sourceText(source),
    target: targetFor(source, {}),
  };
  let drafts: Draft[] = [];
  for await (const { ladder } of grow(job)) drafts = ladder.drafts;
  return drafts;
}

/** An error or an absent step is a miss for every rule but grounding, which needs only one step to judge. */
async function score(runs: Run[], draftsOf: (run: Run) => Draft[]): Promise<Record<string, string>> {
  const chains: Verdict[][] = [];
  for (const run of runs) {
    const source = await readText(articles.find(({ id }) => id === run.id)?.article ?? '');
    const drafts = run.error ? [] : draftsOf(run);
    chains.push((await assess({ source, language: source.language, drafts })).verdicts);
  }
  const share = (fewestSteps: number, ...rules: ('grounded' | 'sameLength' | 'denser')[]): string => {
    const met = chains.filter(
      (chain) =>
        chain.length >= fewestSteps && chain.every((verdict) => rules.every((rule) => verdict[rule])),
    );
    return `${met.length} of ${runs.length}`;
  };
  const calls = runs.flatMap((run) => run.calls);
  const perChain = (counts: number[]): number => counts.reduce((sum, count) => sum + count, 0) / runs.length;
  return {
    'has a summary': share(1),
    'five steps': share(STEP_COUNT),
    grounded: share(1, 'grounded'),
    'same length': share(STEP_COUNT, 'sameLength'),
    denser: share(STEP_COUNT, 'denser'),
    'all three': share(STEP_COUNT, 'grounded', 'sameLength', 'denser'),
    calls: (calls.length / runs.length).toFixed(2),
    'input tokens': perChain(calls.map((call) => call.inputTokens)).toFixed(0),
    'output tokens': perChain(calls.map((call) => call.outputTokens)).toFixed(0),
  };
}

// Without a model, the saved runs are only scored.
const settings = loadConfig().model;
if (settings) {
  const model = createModel({ ...settings, silenceMs: SILENCE_MS });
  await model.probe();
  await mkdir(folder, { recursive: true });
  await runMissing(paths.authors, articles, model, CONCURRENCY, writeAuthors);
  await runMissing(paths.ours, articles, model, CONCURRENCY, writeOurs);
}

const [authors, ours] = [await readLines<Run>(paths.authors), await readLines<Run>(paths.ours)];
const firstReply = ({ calls }: Run): string => calls[0]?.reply ?? '';
const firstCalls = ours.map((run) => ({ ...run, calls: run.calls.slice(0, 1) }));
console.table({
  'authors’ prompt': await score(authors, (run) => readBaseline(firstReply(run))),
  'our first call': await score(firstCalls, (run) => readDrafts(firstReply(run))),
  ours: await score(ours, (run) => run.drafts ?? []),
});
