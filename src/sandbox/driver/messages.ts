import { toRichText } from '../blocks/mrkdwn.ts';
import type { Delivery } from '../delivery/courier.ts';
import {
  deletionEvents,
  eventEnvelope,
  eventsFor,
  reactionEvents,
  type SlackEvent,
} from '../delivery/events.ts';
import { channels, type Directory, type User } from '../workspace/directory.ts';
import type { Upload } from '../workspace/files.ts';
import { type Attachment, type Content, type Draft, type Message, permalink } from '../workspace/message.ts';
import { toMarkup } from './markup.ts';
import { conversationOf, NotPossible, type Stage } from './stage.ts';

/** What a message can have besides its words. */
export interface Extras {
  files?: Upload[];
  forward?: Message;
  /** "Also send to channel", for a reply. */
  broadcast?: boolean;
  /** Sent through another app in the person's name, so that it has a `bot_id` as well as a `user`. */
  throughApp?: boolean;
  /** Any of Slack's message fields, unchecked. They replace those that the sandbox would write. */
  fields?: Record<string, unknown>;
}

export interface PostOptions extends Extras {
  /** #general by default, or the conversation that `thread` is in. */
  channel?: string;
  /** Any message of the thread to reply in. */
  thread?: Message;
}

/** A message with the events that it caused, of which there may be none. */
export interface Posted extends Message {
  deliveries: Delivery[];
}

/** Without a `user`, it is from a webhook or a workflow. */
export function draftOf(
  stage: Stage,
  user: User | undefined,
  typed: string,
  options: PostOptions = {},
): Draft {
  const { thread, files = [], forward, channel = thread?.channel ?? channels.general } = options;
  if (user) conversationOf(stage, user, channel);
  return {
    ...compose(typed, stage.workspace.directory),
    channel,
    thread_ts: thread?.thread_ts ?? thread?.ts,
    ...(user ? { user: user.id, bot_id: user.botId } : { subtype: 'bot_message', bot_id: 'B0WEBHOOK' }),
    ...(options.throughApp && { bot_id: 'B0OTHERAPP', app_id: 'A0OTHERAPP' }),
    ...(user &&
      files.length > 0 && {
        subtype: 'file_share',
        files: files.map((file) => stage.files.add(file, user.id)),
      }),
    ...(thread && options.broadcast && { subtype: 'thread_broadcast' }),
    ...(forward && { attachments: [share(stage, forward)] }),
    ...options.fields,
  };
}

export interface FeedItem {
  feed: string;
  title: string;
  link: string;
  /** In Slack's markup. */
  blurb?: string;
}

/** As an RSS app posts: under the feed's name, a linked headline with the item's opening words below it. */
export function feedFields({ feed, title, link, blurb = '' }: FeedItem): Record<string, unknown> {
  return { username: feed, bot_id: 'B0RSS', text: `<${link}|${title}>\n${blurb}`.trim() };
}

export function membershipLine(channel: string, user: string, joined: boolean): Draft {
  const text = `<@${user}> has ${joined ? 'joined' : 'left'} the channel`;
  return { channel, user, text, subtype: joined ? 'channel_join' : 'channel_leave' };
}

export async function post(stage: Stage, draft: Draft): Promise<Posted> {
  const message = stage.workspace.post(draft);
  return { ...message, deliveries: await deliverAll(stage, eventsFor(stage, message)) };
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
    ...compose(typed, workspace.directory),
    edited: { user: user.id, ts: workspace.nextTs() },
  });
  return { ...message, deliveries: await deliverAll(stage, eventsFor(stage, message, previous)) };
}

export async function remove(stage: Stage, user: User, { channel, ts }: Message): Promise<Delivery[]> {
  const message = stage.workspace.find(channel, ts);
  if (message?.user !== user.id) throw new NotPossible(`${user.name} has no such message to delete.`);
  stage.workspace.remove(message);
  return deliverAll(stage, deletionEvents(stage, message));
}

/** Adds a reaction, or takes it back if the person has made it already, as a click on it does. */
export async function react(
  stage: Stage,
  user: User,
  { channel, ts }: Message,
  reaction: string,
): Promise<Delivery[]> {
  conversationOf(stage, user, channel);
  const message = stage.workspace.find(channel, ts);
  if (!message) throw new NotPossible('There is no such message to react to.');
  const isNew = !message.reactions?.some(({ name, users }) => name === reaction && users.includes(user.id));
  stage.workspace.setReaction(message, reaction, user.id, isNew);
  stage.changed();
  const type = isNew ? 'reaction_added' : 'reaction_removed';
  return deliverAll(stage, reactionEvents(stage, message, { type, user: user.id, reaction }));
}

export function deliverAll({ courier }: Stage, events: SlackEvent[]): Promise<Delivery[]> {
  return Promise.all(events.map((event) => courier.deliver(eventEnvelope(event))));
}

function compose(typed: string, directory: Directory): Content {
  const text = toMarkup(typed, 'message', directory);
  const elements = toRichText(text);
  return {
    text,
    blocks: elements.length > 0 ? [{ type: 'rich_text', block_id: 'typed', elements }] : undefined,
  };
}

function share({ workspace, origin }: Stage, message: Message): Attachment {
  const { user, username, team, channel, ts, text, blocks, files } = message;
  const author = workspace.directory.user(user)?.name ?? username;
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
