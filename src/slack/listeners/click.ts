import type { App } from '@slack/bolt';
import { z } from 'zod';
import type { Locale } from '../../phrases/phrase.ts';
import type { Job } from '../../store/job.ts';
import type { Bot } from '../bot.ts';
import { postEphemeral } from '../delivery/ephemeral.ts';
import { decodeTarget } from '../views/actions.ts';
import type { Message } from '../views/blocks.ts';
import { noticeView } from '../views/notices.ts';

export interface Click {
  job: Job;
  /** The step, or the retry, that the button names. */
  number: number;
  user: string;
  byAsker: boolean;
  /** Whether the clicked message is one that only this person sees. */
  ephemeral: boolean;
  responseUrl: string;
  locale(): Promise<Locale>;
  /** Adds a message beside the clicked one that only this person sees, without holding up the acknowledgement. */
  tell(reply: (locale: Locale) => Message | Promise<Message>): void;
}

const bodySchema = z.object({
  user: z.object({ id: z.string() }),
  channel: z.object({ id: z.string() }),
  response_url: z.string(),
  container: z.object({ is_ephemeral: z.boolean().optional(), thread_ts: z.string().optional() }).optional(),
  message: z.object({ ts: z.string(), thread_ts: z.string().optional() }).optional(),
  actions: z.tuple([
    z.object({ value: z.string().optional(), selected_option: z.object({ value: z.string() }).optional() }),
  ]),
});

export const gone = (locale: Locale): Message => noticeView(locale, 'gone');

/** Handles a card's button. What `handle` stores is stored before the acknowledgement. */
export function onClick(
  app: App,
  { store, slack, later }: Pick<Bot, 'store' | 'slack' | 'later'>,
  action: string,
  handle: (click: Click) => Promise<void> | void,
): void {
  app.action(action, async ({ body, ack }) => {
    const { user, channel, response_url: responseUrl, container, message, actions } = bodySchema.parse(body);
    const { id, number } = decodeTarget(actions[0].value ?? actions[0].selected_option?.value ?? '');
    const job = await store.jobs.get(id);
    const byAsker = job?.user === user.id;
    const locale = async (): Promise<Locale> => (byAsker ? job.locale : slack.people.locale(user.id));

    // A card that starts a thread, as in a DM, is seen outside it.
    const thread = container?.thread_ts ?? message?.thread_ts;
    const recipient = {
      user: user.id,
      channel: channel.id,
      threadTs: thread === message?.ts ? undefined : thread,
      responseUrl,
    };
    const tell: Click['tell'] = (reply) =>
      later(
        locale()
          .then(reply)
          .then((view) => postEphemeral(slack.outbox, recipient, view)),
      );

    if (!job || job.deleted) tell(gone);
    else {
      const ephemeral = container?.is_ephemeral ?? !message;
      await handle({ job, number, user: user.id, byAsker, ephemeral, responseUrl, locale, tell });
    }
    await ack();
  });
}
