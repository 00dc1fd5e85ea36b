import { ANCHOR_STEP, stepAt } from '../../density/chain.ts';
import { Failure } from '../../failure.ts';
import type { Job } from '../../queue/job.ts';
import type { Request } from '../../store/request.ts';
import type { CallReport } from '../../writers/writer.ts';
import type { Bot } from '../bot.ts';
import type { Message } from '../views/blocks.ts';
import { cardView } from '../views/card.ts';
import { failureView } from '../views/notices.ts';
import { deliver } from './deliver.ts';
import { removeMessages } from './places.ts';
import { createPresenter } from './presenter.ts';
import { summarize } from './summarize.ts';

/** Leaves the request with a chain or a failure. */
async function findOutcome(bot: Bot, job: Job): Promise<void> {
  const { metrics } = bot;
  const presenter = createPresenter(bot, job);
  let spent = false;
  const onCall = ({ purpose, inputTokens, outputTokens }: CallReport): void => {
    spent ||= outputTokens > 0;
    metrics.calls.inc({ purpose });
    metrics.tokens.inc({ direction: 'input' }, inputTokens);
    metrics.tokens.inc({ direction: 'output' }, outputTokens);
  };
  try {
    await summarize(bot, job, presenter, onCall);
  } catch (error) {
    job.signal.throwIfAborted();
    const { code, values } = error instanceof Failure ? error : new Failure('internal');
    job.log[code === 'internal' ? 'error' : 'info'](
      { code, error: code === 'internal' ? error : undefined },
      'failed',
    );
    metrics.failures.inc({ code });
    if (!job.request.chain) await job.save({ failure: { code, values }, counted: spent });
  } finally {
    await presenter.close();
  }
}

function outcomeView(request: Request): Message {
  const { heading, chain, failure, locale, ask } = request;
  const step = chain && stepAt(chain, ask.options.step ?? ANCHOR_STEP);
  if (heading && chain && step) return cardView({ request, heading, chain, step, locale });
  return failureView(request, failure ?? { code: 'internal', values: {} });
}

/** Takes a stored request from wherever it stands to its answer. Safe to repeat. */
export async function answer(bot: Bot, job: Job): Promise<void> {
  const { request } = job;
  if (request.deleted) {
    await removeMessages(bot, job);
    return job.save({ status: 'done', places: {} });
  }

  if (!request.chain && !request.failure) await findOutcome(bot, job);
  // Step 3 may have been seen, so whatever cut the chain short, it stands as it is.
  if (request.chain && request.chain.stage !== 'final') {
    await job.save({ chain: { ...request.chain, stage: 'final', defect: 'interrupted' } });
  }
  await deliver(bot, job, outcomeView(request));

  const status = request.chain ? 'done' : 'failed';
  await job.save({ status, responseUrl: null, input: request.chain ? null : request.input });
  const ms = Date.now() - request.askedAt;
  bot.metrics.requests.inc({ outcome: status });
  bot.metrics.latency.observe({ stage: 'card' }, ms / 1000);
  job.log.info({ status, ms, steps: request.chain?.steps.length }, 'answered');
}
