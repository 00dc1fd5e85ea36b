import { z } from 'zod';

const files = z
  .array(
    z.object({
      id: z.string(),
      name: z.string().nullish(),
      title: z.string().nullish(),
      mimetype: z.string().nullish(),
      mode: z.string().nullish(),
    }),
  )
  .default([]);

/** Slack adds kinds of block all the time, so `content.ts` takes whatever text they have. */
const blocks = z.array(z.unknown()).default([]);

const attachmentSchema = z.object({
  pretext: z.string().optional(),
  title: z.string().optional(),
  title_link: z.string().optional(),
  text: z.string().optional(),
  fields: z.array(z.object({ title: z.string().nullish(), value: z.coerce.string().nullish() })).default([]),
  is_share: z.boolean().optional(),
  is_msg_unfurl: z.boolean().optional(),
  from_url: z.string().optional(),
  blocks,
  files,
});

/** The parts of a Slack message that matter here, whether it came in an event, a shortcut or a thread. */
export const messageSchema = z.object({
  ts: z.string(),
  thread_ts: z.string().optional(),
  subtype: z.string().optional(),
  text: z.string().default(''),
  user: z.string().optional(),
  team: z.string().optional(),
  user_team: z.string().optional(),
  username: z.string().optional(),
  bot_id: z.string().nullish(),
  bot_profile: z.object({ name: z.string().optional() }).nullish(),
  reply_count: z.number().optional(),
  latest_reply: z.string().optional(),
  reply_users: z.array(z.string()).optional(),
  reactions: z.array(z.object({ count: z.number().default(0) })).optional(),
  blocks,
  files,
  attachments: z.array(attachmentSchema).default([]),
  metadata: z.object({ event_payload: z.record(z.string(), z.unknown()).optional() }).optional(),
});

export type SlackMessage = z.infer<typeof messageSchema>;
export type SlackFile = SlackMessage['files'][number];

/** Which job made one of the bot's own posts, and whether it is that job's `card` or the card's `parent`. */
export function markOf(
  { bot_id, metadata }: SlackMessage,
  botId: string,
): { jobId: string; role: unknown } | undefined {
  const { request_id: jobId, role } = metadata?.event_payload ?? {};
  return bot_id === botId && typeof jobId === 'string' ? { jobId, role } : undefined;
}
