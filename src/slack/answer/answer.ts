import { ANCHOR_STEP, STEP_COUNT } from '../../density/chain.ts';
import { Failure } from '../../failure.ts';
import type { Run } from '../../queue/run.ts';
import { canRetry, isUnasked, type Job } from '../../store/job.ts';
import type { Summary } from '../../store/summaries.ts';
import type { CallReport } from '../../writers/writer.ts';
import type { Bot } from '../bot.ts';
import { renderJob } from '../delivery/card.ts';
import { deliver } from '../delivery/deliver.ts';
import { deleteMessages, findUnsure } from '../delivery/posts.ts';
import { createPresenter, type Presenter } from '../delivery/presenter.ts';
import { explainRefusal } from '../reading/history.ts';
import { draftView } from '../views/card.ts';
import { accountOf, admit, isCostly, withinBudget } from './admission.ts';
import { catchUp } from './catch-up.ts';
import { removeLastCard } from './follow-up.ts';
import { answerFromCard } from './question.ts';
import { changeSetting } from './settings.ts';
import { summarize } from './summarize.ts';
import type { Task, Work } from './task.ts';
import { retryWatchedPost, stopIfSourceDeleted } from './unasked.ts';

/** Jobs that make no summary. A notice has only to be delivered. */
const ERRANDS = { removal: removeLastCard, setting: changeSetting, notice: async (): Promise<void> => {} };

const WORK: Record<Exclude<Job['kind'], keyof typeof ERRANDS>, Work> = {
  summary: summarize,
  catchup: catchUp,
  question: answerFromCard,
};

/** The person's locale and default step are fixed into the job when it is first run. */
async function applyDefaults({ slack, store }: Bot, { job, save }: Run): Promise<void> {
  // A watched channel's cards are the same whoever posts.
  if (job.ask.via === 'watch') return;
  const [locale, preference] = await Promise.all([
    slack.people.locale(job.user),
    store.preferences.get(job.user),
  ]);
  await save({ locale, ask: { ...job.ask, defaultStep: preference.step ?? ANCHOR_STEP } });
}

/** Shows a chain as it grows. Steps 1 and 2 are only progress; from step 3 on, each stage is stored first. */
async function storeAndShow(bot: Bot, task: Task, presenter: Presenter, work: Work): Promise<void> {
  const { job } = task;
  let isStored = false;
  for await (const summary of work(bot, task)) {
    const { chain } = summary;
    if (chain.stage === 'drafting') {
      const view = job.heading && draftView({ job, heading: job.heading, chain, locale: job.locale });
      if (view) task.presenter.showProgress(view);
      continue;
    }
    await task.save({}, summary);
    await stopIfSourceDeleted(bot, task, chain);
    if (!isStored) bot.metrics.latency.observe({ stage: 'anchor' }, (Date.now() - job.askedAt) / 1000);
    isStored = true;
    if (chain.stage !== 'final' && !isUnasked(job.ask)) presenter.showSummary();
  }
}

/** Does a job's work, and saves its failure if it has one. A retry leaves the `earlier` summary up until it has a better one. */
async function attempt(bot: Bot, run: Run, earlier: Summary | undefined): Promise<void> {
  const { slack, store, config, dispatcher, metrics } = bot;
  const { job } = run;
  const presenter = createPresenter(slack, run, renderJob(store, job.id), dispatcher.isBusy);
  const silent = { showPlaceholder() {}, showProgress() {} };
  let spent = false;
  const onCall = ({ purpose, inputTokens, outputTokens }: CallReport): void => {
    spent ||= outputTokens > 0;
    metrics.calls.inc({ purpose });
    metrics.tokens.inc({ direction: 'input' }, inputTokens);
    metrics.tokens.inc({ direction: 'output' }, outputTokens);
  };
  try {
    await applyDefaults(bot, run);
    await admit(job, config, slack.people, store.jobs);
    const { kind } = job;
    const task = { ...run, presenter: earlier || isUnasked(job.ask) ? silent : presenter, onCall };
    if (kind === 'removal' || kind === 'setting' || kind === 'notice') await ERRANDS[kind](bot, run);
    else await storeAndShow(await withinBudget(bot, job), task, presenter, WORK[kind]);
  } catch (thrown) {
    run.signal.throwIfAborted();
    const error = explainRefusal(thrown);
    const { code, values } = error instanceof Failure ? error : new Failure('internal');
    if (code === 'internal') run.log.error({ code, error }, 'failed');
    else run.log.info({ code }, 'failed');
    metrics.failures.inc({ code });
    await run.save({ failure: { code, values }, counted: job.counted && (spent || isCostly(code)) });
  } finally {
    await presenter.close();
  }
}

/** Marks a stored chain as final. One that was cut short is kept, since its step 3 may have been seen, and gets Retry. */
async function finishChain({ job, save }: Run, summary: Summary): Promise<void> {
  const { chain } = summary;
  const lacksSteps =
    chain.stage === 'anchored' ? chain.steps.length < STEP_COUNT : chain.defect === 'interrupted';
  const failure: Job['failure'] = lacksSteps ? { code: 'steps_missing', values: {} } : null;
  if (chain.stage === 'final' && job.failure?.code === failure?.code) return;
  const defect = lacksSteps ? 'interrupted' : chain.defect;
  await save({ failure }, { ...summary, chain: { ...chain, stage: 'final', defect } });
}

/** Takes a stored job from wherever it stands to its answer. Safe to repeat. */
export async function answer(bot: Bot, run: Run): Promise<void> {
  const { slack, store, metrics } = bot;
  const { job } = run;
  if (job.deleted) {
    await deleteMessages(
      slack,
      [job.places.card, job.places.parent, await findUnsure(slack, run)],
      run.signal,
    );
    return run.save({ status: 'done', places: {} });
  }

  let summary = await store.summaries.of(job.id);
  if (summary) await stopIfSourceDeleted(bot, run, summary.chain);
  if (!job.failure && (!summary || summary.chain.defect === 'interrupted')) {
    await attempt(bot, run, summary);
    summary = await store.summaries.of(job.id);
  }
  if (summary) await finishChain(run, summary);
  else await retryWatchedPost(run);

  const failure = summary ? undefined : job.failure?.code;
  // Nobody asked for a watched post's card, so nobody hears that it failed.
  const hasAnswer = failure ? job.ask.via !== 'watch' : Boolean(summary ?? job.ask.notice);
  const form = hasAnswer && (await deliver(slack, run, renderJob(store, job.id), failure));
  if (form === undefined) {
    metrics.failures.inc({ code: 'undeliverable' });
    run.log.error('every route was refused');
  }
  if (job.kind in WORK) await store.spending.countRequest(accountOf(job));
  const status = job.failure ? 'failed' : 'done';
  await run.save({ status, responseUrl: null, input: form === 'blocks' && canRetry(job) ? job.input : null });
  const ms = Date.now() - job.askedAt;
  metrics.requests.inc({ outcome: status });
  metrics.latency.observe({ stage: 'card' }, ms / 1000);
  run.log.info({ status, ms, steps: summary?.chain.steps.length }, 'answered');
}
