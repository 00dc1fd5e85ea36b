import { z } from 'zod';

const files = z
  .array(z.object({ id: z.string(), name: z.string().nullish(), mimetype: z.string().nullish() }))
  .default([]);

const attachmentSchema = z.object({
  pretext: z.string().optional(),
  title: z.string().optional(),
  text: z.string().optional(),
  is_share: z.boolean().optional(),
  is_msg_unfurl: z.boolean().optional(),
  from_url: z.string().optional(),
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
  files,
  attachments: z.array(attachmentSchema).default([]),
  metadata: z.object({ event_payload: z.record(z.string(), z.unknown()).optional() }).optional(),
});

export type SlackMessage = z.infer<typeof messageSchema>;

/** What a message holds besides its text: forwarded messages and apps' attachments, but not link previews. */
export function attached({
  attachments,
}: Pick<SlackMessage, 'attachments'>): Pick<SlackMessage, 'text' | 'files'> {
  const own = attachments.filter((item) => item.is_share || item.is_msg_unfurl || !item.from_url);
  return {
    text: own.flatMap((item) => [item.pretext, item.title, item.text].filter(Boolean)).join('\n\n'),
    files: own.flatMap((item) => item.files),
  };
}
