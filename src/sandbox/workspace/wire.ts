import { channels } from './directory.ts';
import type { Message } from './message.ts';
import type { Workspace } from './workspace.ts';

const MAX_REPLY_USERS = 5;

/** A message as Slack sends it to an app. In a shared channel its files are stubs that need `files.info`. */
export function toWire(workspace: Workspace, message: Message): Record<string, unknown> {
  const { channel, visibleTo: _, ...fields } = message;
  const replies = workspace.replies(message);
  const repliers = [...new Set(replies.map(({ user, bot_id }) => user ?? bot_id))];
  const root = workspace.find(channel, message.thread_ts);
  const stubs = channel === channels.shared && message.files;
  return {
    ...fields,
    ...(root && { parent_user_id: root.user }),
    ...(root && message.subtype === 'thread_broadcast' && { root: toWire(workspace, root) }),
    ...(stubs && {
      files: stubs.map(({ id }) => ({ id, mode: 'file_access', file_access: 'check_file_info' })),
    }),
    ...(replies.length > 0 && {
      thread_ts: message.ts,
      reply_count: replies.length,
      reply_users_count: repliers.length,
      reply_users: repliers.slice(0, MAX_REPLY_USERS),
      latest_reply: replies.at(-1)?.ts,
    }),
  };
}
