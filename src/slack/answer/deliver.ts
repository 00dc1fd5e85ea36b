import type { Job } from '../../queue/job.ts';
import { isAskedOpenly, type Request } from '../../store/request.ts';
import type { Bot } from '../bot.ts';
import { isBadToken, Refused } from '../outbox/errors.ts';
import type { Message } from '../views/blocks.ts';
import { whisper } from '../whisper.ts';
import { directMessages, homeOfCard, putCard } from './places.ts';

type Route = (bot: Bot, job: Job, view: Message) => Promise<void>;

const atHome: Route = (bot, job, view) =>
  putCard(bot, job, () => homeOfCard(bot, job, job.signal), view, job.signal);

const byDirectMessage: Route = (bot, job, view) =>
  putCard(bot, job, () => directMessages(bot, job, job.signal), view, job.signal);

const byResponseUrl: Route = async ({ outbox }, { request, signal }, view) => {
  if (!request.responseUrl) throw new Refused('no_response_url');
  await outbox.respond(
    request.responseUrl,
    { ...view, response_type: 'in_channel', replace_original: false },
    { signal },
  );
};

const privately: Route = (bot, { request, signal }, view) => whisper(bot, request, view, signal);

/** Nobody else hears of a refusal, or of the failure of a request that they never saw. */
function routesFor({ ask, places, failure }: Request): Route[] {
  const shown = places.parent ?? places.card ?? places.unsure;
  const refused = failure?.code === 'user_limit' || failure?.code === 'outsider';
  if (failure && !shown && (refused || !isAskedOpenly(ask))) return [privately, byDirectMessage];
  if (failure || ask.options.private) return [atHome, privately, byDirectMessage];
  return [atHome, byResponseUrl, byDirectMessage];
}

/** Sends a finished card or a failure by the first route that Slack accepts. */
export async function deliver(bot: Bot, job: Job, view: Message): Promise<void> {
  const { request, log } = job;
  const { card, unsure } = request.places;
  // An earlier run that got as far as the DM is taken up there.
  const channel = (card ?? unsure)?.channel;
  const resumed = channel !== undefined && channel !== request.ask.channel;
  for (const route of resumed ? [byDirectMessage, privately] : routesFor(request)) {
    try {
      return await route(bot, job, view);
    } catch (error) {
      if (!(error instanceof Refused) || isBadToken(error)) throw error;
      log.info({ refusal: error.code }, 'route refused');
      // A card that can no longer be edited is given up for a new one.
      await job.save({ places: { parent: request.places.parent } });
    }
  }
  bot.metrics.failures.inc({ code: 'undeliverable' });
  log.error('every route was refused');
}
