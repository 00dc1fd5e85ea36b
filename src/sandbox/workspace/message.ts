import type { Block } from '../blocks/schema.ts';
import type { FileInfo } from './files.ts';

/** What the app decides about a message of its own. */
export interface Content {
  text: string;
  blocks?: Block[];
  metadata?: { event_type: string; event_payload: Record<string, unknown> };
}

/** A forwarded message. */
export interface Attachment {
  is_share: true;
  is_msg_unfurl: true;
  author_id: string;
  author_name: string;
  channel_id: string;
  ts: string;
  from_url: string;
  text: string;
  fallback: string;
  files?: FileInfo[];
  message_blocks: { team: string; channel: string; ts: string; message: { blocks?: Block[] } }[];
}

/** A message in Slack's own field names. Each edit makes a new object, so one you hold never changes. */
export interface Message extends Content {
  type: 'message';
  channel: string;
  ts: string;
  user: string;
  team: string;
  thread_ts?: string;
  subtype?: 'file_share' | 'tombstone';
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
