import { ANCHOR_STEP, type Chain } from '../../density/chain.ts';
import type { Job } from '../../queue/job.ts';
import type { Heading } from '../../store/request.ts';
import { startAnalysis } from '../../writers/analysis.ts';
import type { CallReport } from '../../writers/writer.ts';
import type { Bot } from '../bot.ts';
import { readSource } from '../reading/source.ts';
import { cardView } from '../views/card.ts';
import { admit } from './admission.ts';
import type { Presenter } from './presenter.ts';
import { cacheKey, sharedChain } from './shared-chain.ts';

/** The person's defaults are fixed into the request when it is first run. */
async function applyDefaults({ config, people, store }: Bot, job: Job): Promise<void> {
  const { user, ask } = job.request;
  const [locale, preference] = await Promise.all([people.locale(user), store.preferences.get(user)]);
  const step = ask.options.step ?? preference.step ?? ANCHOR_STEP;
  const language = ask.options.language ?? preference.language ?? config.language;
  await job.save({ locale, ask: { ...ask, options: { ...ask.options, step, language } } });
}

function showStep(presenter: Presenter, { request }: Job, heading: Heading, chain: Chain): void {
  const anchored = chain.stage === 'anchored';
  const step = anchored ? chain.steps[ANCHOR_STEP - 1] : chain.steps.slice(0, ANCHOR_STEP - 1).at(-1);
  if (!step) return;
  const view = cardView({ request, heading, chain, step, locale: request.locale });
  if (anchored) presenter.showAnchor(view);
  else if (step.unsupported.length === 0) presenter.showProgress(view);
}

/** Reads the source and writes its chain, storing each stage from step 3 on before it is shown. */
export async function summarize(
  bot: Bot,
  job: Job,
  presenter: Presenter,
  onCall: (report: CallReport) => void,
): Promise<void> {
  const { request, signal } = job;
  await applyDefaults(bot, job);
  await admit(bot, request);

  presenter.showPlaceholder();
  startAnalysis();
  const { source, heading } = await readSource(bot, job);
  const { language, words } = request.ask.options;
  const options = { language, words, signal, onCall };
  bot.writer.check(source, options);
  await job.save({ heading });
  presenter.showPlaceholder();

  const key = cacheKey(bot, source, options);
  for await (const chain of sharedChain(bot, job, key, () => bot.writer.write(source, options))) {
    const isNew = request.chain === null;
    if (chain.stage !== 'drafting') {
      await job.save({
        chain,
        cacheKey: chain.stage === 'final' && !chain.defect ? key : null,
      });
      if (isNew) bot.metrics.latency.observe({ stage: 'anchor' }, (Date.now() - request.askedAt) / 1000);
    }
    if (isNew && chain.stage !== 'final') showStep(presenter, job, heading, chain);
  }
}
