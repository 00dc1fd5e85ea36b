import type { Block } from '../blocks/schema.ts';
import { channels } from './directory.ts';
import type { FileInfo } from './files.ts';
import type { Workspace } from './workspace.ts';

/** What the app decides about a message of its own. */
export interface Content {
  text: string;
  blocks?: Block[];
  metadata?: { event_type: string; event_payload: Record<string, unknown> };
}

/** A forwarded message, or part of another app's message. */
export interface Attachment {
  author_id?: string;
  author_name?: string;
  title?: string;
  text?: string;
  fields?: { title: string; value: string }[];
  files?: FileInfo[];
  [field: string]: unknown;
}

/** A message in Slack's own field names. Each edit makes a new object, so one you hold never changes. */
export interface Message extends Content {
  type: 'message';
  channel: string;
  ts: string;
  /** Webhooks and workflows have none. */
  user?: string;
  username?: string;
  team: string;
  thread_ts?: string;
  subtype?:
    | 'bot_message'
    | 'channel_join'
    | 'channel_leave'
    | 'file_share'
    | 'thread_broadcast'
    | 'tombstone';
  bot_id?: string;
  app_id?: string;
  files?: FileInfo[];
  attachments?: Attachment[];
  reactions?: { name: string; users: string[]; count: number }[];
  edited?: { user: string; ts: string };
  /** The only person who sees an ephemeral message. Not one of Slack's fields. */
  visibleTo?: string;
}

export type Draft = Omit<Message, 'type' | 'ts' | 'team'>;

export interface HomeView {
  type: 'home';
  id: string;
  blocks: Block[];
}

export function permalink(origin: string, { channel, ts, thread_ts }: Message): string {
  const query = thread_ts ? `?thread_ts=${thread_ts}&cid=${channel}` : '';
  return `${origin}/archives/${channel}/p${ts.replace('.', '')}${query}`;
}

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
