import { parseMrkdwn } from '../blocks/mrkdwn.ts';
import type { Delivery } from '../delivery/courier.ts';
import { eventEnvelope, eventsFor } from '../delivery/events.ts';
import { channels, findUser, type User } from '../workspace/directory.ts';
import type { Upload } from '../workspace/files.ts';
import { type Attachment, type Content, type Message, permalink } from '../workspace/message.ts';
import { toMarkup } from './markup.ts';
import { conversationOf, NotPossible, type Stage } from './stage.ts';

export interface PostOptions {
  /** #general by default, or the conversation that `thread` is in. */
  channel?: string;
  /** Any message of the thread to reply in. */
  thread?: Message;
  files?: Upload[];
  forward?: Message;
}

/** A message with the events that it caused, of which there may be none. */
export interface Posted extends Message {
  deliveries: Delivery[];
}

export async function post(
  stage: Stage,
  user: User,
  typed: string,
  options: PostOptions = {},
): Promise<Posted> {
  const { thread, files = [], forward, channel = thread?.channel ?? channels.general } = options;
  const message = stage.workspace.post({
    ...compose(typed),
    channel: conversationOf(user, channel).id,
    user: user.id,
    bot_id: user.botId,
    thread_ts: thread?.thread_ts ?? thread?.ts,
    ...(files.length > 0 && { subtype: 'file_share', files: files.map(stage.files.add) }),
    ...(forward && { attachments: [share(forward, stage.origin)] }),
  });
  return { ...message, deliveries: await announce(stage, message) };
}

export async function edit(
  stage: Stage,
  user: User,
  { channel, ts }: Message,
  typed: string,
): Promise<Posted> {
  const { workspace } = stage;
  const previous = workspace.find(channel, ts);
  if (previous?.user !== user.id) throw new NotPossible(`${user.name} has no such message to edit.`);
  const message = workspace.update(previous, {
    ...compose(typed),
    edited: { user: user.id, ts: workspace.nextTs() },
  });
  return { ...message, deliveries: await announce(stage, message, previous) };
}

export function announce(stage: Stage, message: Message, previous?: Message): Promise<Delivery[]> {
  return Promise.all(
    eventsFor(stage, message, previous).map((event) => stage.courier.deliver(eventEnvelope(event))),
  );
}

function compose(typed: string): Content {
  const text = toMarkup(typed, 'message');
  const section = { type: 'rich_text_section', elements: parseMrkdwn(text) } as const;
  return { text, blocks: text ? [{ type: 'rich_text', block_id: 'typed', elements: [section] }] : undefined };
}

function share(message: Message, origin: string): Attachment {
  const { user, team, channel, ts, text, blocks, files } = message;
  const author = findUser(user)?.name ?? user;
  return {
    is_share: true,
    is_msg_unfurl: true,
    author_id: user,
    author_name: author,
    channel_id: channel,
    ts,
    from_url: permalink(origin, message),
    text,
    fallback: `${author}: ${text}`,
    files,
    message_blocks: [{ team, channel, ts, message: { blocks } }],
  };
}
