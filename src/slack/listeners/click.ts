import type { App } from '@slack/bolt';
import { z } from 'zod';
import type { Request } from '../../store/request.ts';
import type { Bot } from '../bot.ts';
import { decodeTarget } from '../views/actions.ts';
import { noticeView } from '../views/notices.ts';
import type { Reply } from './intake.ts';

export interface Click {
  request: Request;
  /** The step, or the retry, that the button names. */
  number: number;
  user: string;
  byRequester: boolean;
  /** Whether the clicked message is one that only this person sees. */
  ephemeral: boolean;
  responseUrl: string;
  /** Adds a message that only this person sees. */
  tell(reply: Reply): void;
  /** Rewrites the clicked message. */
  replace(reply: Reply, superseded?: () => Promise<boolean>): void;
}

const bodySchema = z.object({
  user: z.object({ id: z.string() }),
  response_url: z.string(),
  container: z.object({ is_ephemeral: z.boolean().optional(), thread_ts: z.string().optional() }).optional(),
  message: z.object({ thread_ts: z.string().optional() }).optional(),
  actions: z.tuple([
    z.object({ value: z.string().optional(), selected_option: z.object({ value: z.string() }).optional() }),
  ]),
});

export const gone: Reply = (locale) => noticeView(locale, 'gone');

/** Handles a card's button. What `handle` stores is stored before the acknowledgement; replies don't hold it up. */
export function onClick(
  app: App,
  bot: Bot,
  action: string,
  handle: (click: Click) => Promise<void> | void,
): void {
  app.action(action, async ({ body, ack }) => {
    const { user, response_url: responseUrl, container, message, actions } = bodySchema.parse(body);
    const { id, number } = decodeTarget(actions[0].value ?? actions[0].selected_option?.value ?? '');
    const request = await bot.store.requests.get(id);
    const byRequester = request?.user === user.id;

    async function respond(
      reply: Reply,
      replace: boolean,
      superseded?: () => Promise<boolean>,
    ): Promise<void> {
      const view = reply(byRequester ? request.locale : await bot.people.locale(user.id));
      const thread_ts = container?.thread_ts ?? message?.thread_ts;
      const where = replace ? {} : { response_type: 'ephemeral' as const, thread_ts };
      await bot.outbox.respond(responseUrl, { ...view, ...where, replace_original: replace }, { superseded });
    }
    const tell: Click['tell'] = (reply) => bot.later(respond(reply, false));
    const replace: Click['replace'] = (reply, superseded) => bot.later(respond(reply, true, superseded));

    if (!request || request.deleted) tell(gone);
    else {
      const ephemeral = container?.is_ephemeral ?? !message;
      await handle({ request, number, user: user.id, byRequester, ephemeral, responseUrl, tell, replace });
    }
    await ack();
  });
}
