import { channels } from './directory.ts';
import type { Message } from './message.ts';
import type { Workspace } from './workspace.ts';

/** A message as Slack sends it to an app. In a shared channel its files are stubs that need `files.info`. */
export function toWire(workspace: Workspace, message: Message): Record<string, unknown> {
  const { channel, visibleTo: _, ...fields } = message;
  const replies = workspace.replies(message);
  const stubs = channel === channels.shared && message.files;
  return {
    ...fields,
    ...(stubs && {
      files: stubs.map(({ id }) => ({ id, mode: 'file_access', file_access: 'check_file_info' })),
    }),
    ...(replies.length > 0 && {
      thread_ts: message.ts,
      reply_count: replies.length,
      latest_reply: replies.at(-1)?.ts,
    }),
  };
}
