import type { Delivery } from '../delivery/courier.ts';
import { deletionEvents, eventEnvelope, eventsFor, type SlackEvent } from '../delivery/events.ts';
import { APP, channels, type User } from '../workspace/directory.ts';
import type { FileInfo } from '../workspace/files.ts';
import { type Message, permalink } from '../workspace/message.ts';
import type { Change } from '../workspace/workspace.ts';
import { type Actor, createActor } from './actor.ts';
import {
  deliverAll,
  draftOf,
  type FeedItem,
  feedFields,
  type Posted,
  type PostOptions,
  post,
} from './messages.ts';
import { type Seed, seed } from './seed.ts';
import type { Stage } from './stage.ts';

export interface Driver {
  /** Anyone, by name. Someone new is in no channel until they join one. `traits` change them for good. */
  as(name: string, traits?: Partial<Pick<User, 'locale' | 'tz' | 'guest' | 'admin'>>): Actor;
  /** Posts these message fields as a webhook or a workflow does, with a `bot_id` and no `user`. */
  postAsApp(
    fields: Record<string, unknown>,
    options?: Pick<PostOptions, 'channel' | 'thread'>,
  ): Promise<Posted>;
  postFeedItem(item: FeedItem, options?: Pick<PostOptions, 'channel'>): Promise<Posted>;
  /** Writes past messages into a channel, or into one of its threads, and sends no events. */
  seed(channel: string, seeds: Seed[], thread?: Message): Message[];
  /** Leaves a tombstone in the file's message. */
  deleteFile(file: FileInfo): void;
  finishTranscript(clip: FileInfo): void;
  /** A conversation's messages outside threads, oldest first. #general by default. */
  messages(channel?: string): Message[];
  replies(root: Message): Message[];
  /** A message as it is now, or nothing if it has been deleted. */
  current(message: Message): Message | undefined;
  permalink(message: Message): string;
  /** Hears of every post, update, deletion and Home view. Returns a function that stops listening. */
  onChange(listener: (change: Change) => void): () => void;
  /** Sends the very same payload again, as a retry if it is an event. */
  redeliver(delivery: Delivery): Promise<Delivery>;
  sendEvent(event: SlackEvent): Promise<Delivery>;
}

export function createDriver(stage: Stage): Driver {
  const { workspace, courier, origin } = stage;

  function replaceFile(info: FileInfo): void {
    Object.assign(stage.files.get(info.id) ?? {}, { info });
    for (const message of workspace.all()) {
      if (message.files?.some(({ id }) => id === info.id))
        workspace.update(message, {
          files: message.files.map((file) => (file.id === info.id ? info : file)),
        });
    }
  }

  const postAsApp: Driver['postAsApp'] = (fields, options) =>
    post(stage, draftOf(stage, undefined, '', { ...options, fields }));

  // An app hears of its own messages too, and of a tombstone that goes with its last reply.
  workspace.onChange((change) => {
    if (change.kind === 'home') return;
    const { kind, message } = change;
    if (message.user !== APP.userId && message.subtype !== 'tombstone') return;
    const previous = kind === 'updated' ? change.previous : undefined;
    void deliverAll(
      stage,
      kind === 'deleted' ? deletionEvents(stage, message) : eventsFor(stage, message, previous),
    );
  });

  return {
    as: (name, traits) => createActor(stage, Object.assign(workspace.directory.ensurePerson(name), traits)),
    postAsApp,
    postFeedItem: (item, options) => postAsApp(feedFields(item), options),
    seed(channel, seeds, thread) {
      const messages = seed(stage, channel, seeds, thread);
      stage.changed();
      return messages;
    },
    deleteFile: ({ id }) => replaceFile({ id, mode: 'tombstone' }),
    finishTranscript: (clip) => replaceFile({ ...clip, ...stage.files.get(clip.id)?.transcript?.fields }),
    messages: (channel = channels.general) => workspace.history(channel),
    replies: (root) => workspace.replies(root),
    current: ({ channel, ts, visibleTo }) => workspace.find(channel, ts, visibleTo),
    permalink: (message) => permalink(origin, message),
    onChange: (listener) => workspace.onChange(listener),
    redeliver: (delivery) => courier.deliver(delivery, delivery.type === 'events_api' ? 1 : 0),
    sendEvent: (event) => courier.deliver(eventEnvelope(event)),
  };
}
