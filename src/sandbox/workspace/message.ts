import type { Block } from '../blocks/schema.ts';
import type { FileInfo } from './files.ts';

/** What the app decides about a message of its own. */
export interface Content {
  text: string;
  blocks?: Block[];
  metadata?: { event_type: string; event_payload: Record<string, unknown> };
}

/** A forwarded message, a pasted table or part of another app's message. */
export interface Attachment {
  author_id?: string;
  author_name?: string;
  text?: string;
  fallback?: string;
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
  edited?: { user: string; ts: string };
  /** The only person who sees an ephemeral message. Not one of Slack's fields. */
  visibleTo?: string;
}

export type Draft = Omit<Message, 'type' | 'ts' | 'team'>;

export interface HomeView {
  type: 'home';
  id: string;
  blocks: Block[];
  private_metadata?: string;
  callback_id?: string;
}

export function permalink(origin: string, { channel, ts, thread_ts }: Message): string {
  const query = thread_ts ? `?thread_ts=${thread_ts}&cid=${channel}` : '';
  return `${origin}/archives/${channel}/p${ts.replace('.', '')}${query}`;
}
