import type { Run } from '../../queue/run.ts';
import { Refused } from '../outbox/errors.ts';
import type { Render } from '../outbox/outbox.ts';
import type { Slack } from '../slack.ts';
import type { Message } from '../views/blocks.ts';
import { parentView } from '../views/heading.ts';
import { showLatest } from './latest.ts';
import { postOnce } from './post-once.ts';

export interface Destination {
  channel: string;
  threadTs?: string;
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
  form = (view: Message): Message => view,
): Promise<Destination> {
  const { job } = run;
  const { channel, threadTs, via, options } = job.ask;
  if (options.private) return openDirectMessages(slack, run);
  if (via !== 'command') return { channel, threadTs };
  if (!job.places.parent && job.heading)
    await postOnce(slack, run, { role: 'parent', channel, view: form(parentView(job, job.heading)) });
  return { channel, threadTs: job.places.parent?.ts };
}

/** Makes the card show what `render` gives, posting it if need be. Returns what it shows, for comparing. */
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
