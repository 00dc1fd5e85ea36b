import type { Run } from '../../queue/run.ts';
import type { Store } from '../../store/store.ts';
import { Refused } from '../outbox/errors.ts';
import type { Render } from '../outbox/outbox.ts';
import type { Slack } from '../slack.ts';
import { answerView } from '../views/answer.ts';
import type { View } from '../views/blocks.ts';
import { cardView } from '../views/card.ts';
import { parentView } from '../views/heading.ts';
import { failureView } from '../views/notices.ts';
import { settingView } from '../views/settings.ts';
import { postOnce } from './posts.ts';

export interface Destination {
  channel: string;
  threadTs?: string;
}

/** What a job's message should show now: its card, its failure, or nothing once it is deleted or being retried. */
export function renderJob({ jobs, summaries }: Store, id: string): Render {
  return async () => {
    const [job, summary] = await Promise.all([jobs.get(id), summaries.of(id)]);
    const view = job?.kind === 'question' ? answerView : cardView;
    if (job?.heading && summary)
      return view({ job, heading: job.heading, chain: summary.chain, locale: job.locale });
    if (job?.failure) return failureView(job, job.failure);
    return job?.ask.notice && settingView(job, job.ask.notice);
  };
}

/**
 * A job and its clicks all rewrite one message, in any order and from any replica. So that the last edit to land
 * is never stale, each sends what `render` gives, and sends again if that changed meanwhile. Returns what it sent
 * last, as JSON.
 */
export async function showLatest(
  render: Render,
  send: (render: Render) => Promise<void>,
): Promise<string | undefined> {
  let sent: string | undefined;
  const noted: Render = async () => {
    const view = await render();
    sent = JSON.stringify(view);
    return view;
  };
  do await send(noted);
  while (sent !== JSON.stringify(await render()));
  return sent;
}

export async function openDirectMessages({ outbox }: Slack, { job, signal }: Run): Promise<Destination> {
  const { channel } = await outbox.call('conversations.open', { users: job.user }, { signal });
  if (!channel?.id) throw new Refused('channel_not_found');
  return { channel: channel.id, threadTs: channel.id === job.ask.channel ? job.ask.threadTs : undefined };
}

/** Where the card belongs. A command has no message to reply to, so this posts one, in the given `form`. */
export async function findDestination(
  slack: Slack,
  run: Run,
  form = (view: View): View => view,
): Promise<Destination> {
  const { job } = run;
  const { channel, threadTs, via, options } = job.ask;
  if (options.private) return openDirectMessages(slack, run);
  if (via !== 'command') return { channel, threadTs };
  if (!job.places.parent && job.heading)
    await postOnce(slack, run, { role: 'parent', channel, view: form(parentView(job, job.heading)) });
  return { channel, threadTs: job.places.parent?.ts };
}

/** Makes the card show what `render` gives, posting it if need be. Returns what it shows, as JSON. */
export function putCard(
  slack: Slack,
  run: Run,
  destination: () => Promise<Destination>,
  render: Render,
): Promise<string | undefined> {
  const { job, signal } = run;
  return showLatest(render, async (latest) => {
    if (!job.places.card) {
      const where = await destination();
      const view = await latest();
      if (!view || (await postOnce(slack, run, { role: 'card', ...where, view }))) return;
    }
    if (job.places.card) await slack.outbox.edit(job.places.card, latest, signal);
  });
}
