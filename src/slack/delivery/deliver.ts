import type { FailureCode } from '../../phrases/failures.ts';
import type { Run } from '../../queue/run.ts';
import { isAskedOpenly, type Job, threadAskedIn } from '../../store/job.ts';
import { isBadContent, isBadToken, Refused } from '../outbox/errors.ts';
import type { Render } from '../outbox/outbox.ts';
import type { Slack } from '../slack.ts';
import type { View } from '../views/blocks.ts';
import { plainView } from '../views/notices.ts';
import { findDestination, openDirectMessages, putCard } from './card.ts';
import { postEphemeral } from './ephemeral.ts';
import { deleteMessages } from './posts.ts';

/** Leaves a view as it is, or strips it of its blocks. */
type Form = (view: View) => View;
/** One way to get a job's answer to its reader. It throws `Refused` if Slack won't have it. */
type Route = (slack: Slack, run: Run, render: Render, form: Form) => Promise<unknown>;

/** Failures that are nobody's business but the asker's, however openly they asked. */
const PRIVATE_FAILURES = new Set<FailureCode>([
  'user_limit',
  'person_tokens',
  'outsider',
  'not_member',
  'channel_unavailable',
  'paste_not_kept',
  'source_restricted',
  'already_summarized',
  'no_card',
  'not_your_card',
  'not_understood',
]);

const toDestination: Route = (slack, run, render, form) =>
  putCard(slack, run, () => findDestination(slack, run, form), render);

const byDirectMessage: Route = (slack, run, render) =>
  putCard(slack, run, () => openDirectMessages(slack, run), render);

const toChannelByResponseUrl: Route = async ({ outbox }, { job, signal }, render) => {
  if (!job.responseUrl) throw new Refused('no_response_url');
  const view = await render();
  if (view)
    await outbox.respond(
      job.responseUrl,
      { ...view, response_type: 'in_channel', replace_original: false },
      signal,
    );
};

const ephemerally: Route = async ({ outbox }, { job, signal }, render) => {
  const { user, ask, responseUrl } = job;
  const view = await render();
  if (view)
    await postEphemeral(
      outbox,
      { user, channel: ask.channel, threadTs: threadAskedIn(ask), responseUrl },
      view,
      signal,
    );
};

/** Whether a job's answer is for its asker's eyes only, even in place of a card that others have seen begun. */
function isPersonal({ kind, ask }: Job, failure: FailureCode | undefined): boolean {
  if (!failure) return ask.notice !== undefined && !ask.notice.isOpen;
  return kind === 'question' || ask.via === 'reaction' || PRIVATE_FAILURES.has(failure);
}

/** In order of preference. `failure` is one that left no summary. */
function routesFor(job: Job, failure: FailureCode | undefined): Route[] {
  const { ask, places } = job;
  if (ask.via === 'watch') return [toDestination];
  if (ask.via === 'schedule') return [byDirectMessage];
  const started = places.card ?? places.unsure;
  // Nobody else knows of a command or a shortcut until something is posted for it.
  const isUnseen = !(places.parent ?? started) && !isAskedOpenly(ask);
  if (isPersonal(job, failure) || (failure && isUnseen)) return [ephemerally, byDirectMessage];
  if (started && started.channel !== ask.channel) return [byDirectMessage, ephemerally];
  if (failure || ask.options.private) return [toDestination, ephemerally, byDirectMessage];
  return [toDestination, toChannelByResponseUrl, byDirectMessage];
}

/** Removes a card that can't be finished, so that no placeholder outlasts its answer. */
async function abandonCard(slack: Slack, { job, save, signal }: Run): Promise<void> {
  await deleteMessages(slack, [job.places.card], signal);
  await save({ places: { parent: job.places.parent } });
}

/** Tries a route with blocks and, if Slack refuses those, with plain text. Returns the form that it took. */
async function send(
  route: Route,
  slack: Slack,
  run: Run,
  render: Render,
): Promise<'blocks' | 'text' | undefined> {
  const { job, log } = run;
  const forms = { blocks: (view: View) => view, text: (view: View) => plainView(view, job.locale) };
  for (const name of ['blocks', 'text'] as const) {
    const form = forms[name];
    try {
      await route(slack, run, () => render().then((view) => view && form(view)), form);
      return name;
    } catch (error) {
      if (!(error instanceof Refused) || isBadToken(error)) throw error;
      log.info({ refusal: error.code }, 'route refused');
      if (!isBadContent(error)) break;
    }
  }
  return undefined;
}

/** Sends a finished card or a failure by the first route that Slack accepts. Returns its form, if any did. */
export async function deliver(
  slack: Slack,
  run: Run,
  render: Render,
  failure: FailureCode | undefined,
): Promise<'blocks' | 'text' | undefined> {
  const { job } = run;
  if (isPersonal(job, failure) && job.places.card) await abandonCard(slack, run);
  const routes = routesFor(job, failure);
  // With a card up, the first route is tried twice: as an edit, and if that is refused, as a new post.
  for (const route of [...(job.places.card ? routes.slice(0, 1) : []), ...routes]) {
    const form = await send(route, slack, run, render);
    if (form) return form;
    await abandonCard(slack, run);
  }
  return undefined;
}
