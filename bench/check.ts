// Usage: npx tsx bench/check.ts DATA [RUNS HALF [TASK...]]. With DATA alone, the check runs without a model.
// Each TASK (faithbench, short, translations, chains, judge) calls the configured model, and then the saved runs are scored.
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { type CheckResult, checkSentences } from '../src/check/check.ts';
import { loadConfig } from '../src/config.ts';
import { createModel, type Model } from '../src/model/model.ts';
import { readSaved, saveMissing } from './chain/runs.ts';
import type { Case, Half, Scored } from './check/cases.ts';
import { type ChainRun, chainFigures, chainSamples, type Judged, judge, writeChain } from './check/chains.ts';
import { faithbenchCases, faithbenchFigures } from './check/faithbench.ts';
import { translationCases, translationFigures } from './check/translations.ts';

/** All at once, for a model that answers in batches. */
const CONCURRENCY = 200;
const SMALL_SAMPLE = { each: 10, mostWords: 160 };
const DOCUMENTS_FOR_A_MODEL: Record<Half, number> = { development: 8, 'held-out': 25 };

const [, folder, half, ...tasks] = process.argv.slice(2);

function check({ source, language, sentences }: Case, model?: Model): Promise<CheckResult> {
  return checkSentences({ source, language, sentences, model });
}

async function withoutModel<T extends Case>(cases: T[]): Promise<Scored<T>[]> {
  const scored: Scored<T>[] = [];
  for (const item of cases) scored.push({ ...item, result: await check(item) });
  return scored;
}

async function reportWithoutModel(): Promise<void> {
  const summaries = await withoutModel(faithbenchCases);
  const translations = await withoutModel(translationCases);
  const halves = <T extends Case>(all: Scored<T>[], figures: (some: Scored<T>[]) => object): void =>
    console.table({
      development: figures(all.filter((item) => item.half === 'development')),
      'held out': figures(all.filter((item) => item.half === 'held-out')),
      all: figures(all),
    });
  halves(summaries, faithbenchFigures);
  for (const language of ['ja', 'en']) {
    console.log(`Into ${language}`);
    halves(
      translations.filter((item) => item.language === language),
      translationFigures,
    );
  }
}

async function reportWithModel(runs: string, which: Half): Promise<void> {
  const pathOf = (task: string): string => join(runs, `${which}.${task}.jsonl`);
  const summaries = faithbenchCases.filter((item) => item.half === which);
  // As many of each label, among those that a slow model can read in a minute or two.
  const short = [true, false].flatMap((label) =>
    summaries
      .filter(({ unfaithful, source }) => unfaithful === label && source.words <= SMALL_SAMPLE.mostWords)
      .filter(
        (_, at, all) =>
          Math.floor((at * SMALL_SAMPLE.each) / all.length) >
          Math.floor(((at - 1) * SMALL_SAMPLE.each) / all.length),
      ),
  );
  const translations = translationCases
    .filter((item) => item.half === which)
    .slice(0, 2 * DOCUMENTS_FOR_A_MODEL[which]);
  const samples = await chainSamples(which);

  await mkdir(runs, { recursive: true });
  for (const task of tasks) {
    const settings = loadConfig().model;
    if (!settings) throw new Error('Set OPENAI_API_KEY, or OPENAI_BASE_URL and COD_MODEL');
    const model = createModel(settings);
    const chains = await readSaved<ChainRun>(pathOf('chains'));
    const cases: Case[] | undefined = { faithbench: summaries, short, translations }[task];
    if (cases) {
      const concurrency = task === 'short' ? 1 : CONCURRENCY;
      await saveMissing(pathOf(task), cases, concurrency, async (item) => ({
        result: await check(item, model),
      }));
    } else if (task === 'chains' || task === 'judge') {
      await saveMissing(pathOf(task), samples, CONCURRENCY, (sample) =>
        task === 'chains' ? writeChain(model, sample) : judge(model, sample, chains),
      );
    } else throw new Error(`No such task: ${task}`);
  }

  async function saved<T extends Case>(task: string, cases: T[]): Promise<Scored<T>[]> {
    const results = await readSaved<{ id: string; result: CheckResult }>(pathOf(task));
    return cases.flatMap((item) =>
      results.filter(({ id }) => id === item.id).map(({ result }) => ({ ...item, result })),
    );
  }
  for (const task of ['faithbench', 'short']) {
    const scored = await saved(task, summaries);
    if (scored.length > 0) console.log(task, faithbenchFigures(scored));
  }
  const translated = await saved('translations', translations);
  for (const language of new Set(translated.map((item) => item.language)))
    console.log(
      `Into ${language}`,
      translationFigures(translated.filter((item) => item.language === language)),
    );
  const chains = await readSaved<ChainRun>(pathOf('chains'));
  if (chains.length > 0)
    console.log('chains', chainFigures(chains, await readSaved<Judged>(pathOf('judge'))));
}

if (!folder) await reportWithoutModel();
else if (half === 'development' || half === 'held-out') await reportWithModel(folder, half);
else throw new Error('HALF is development or held-out');
