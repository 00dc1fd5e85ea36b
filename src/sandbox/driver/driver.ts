import type { Delivery } from '../delivery/courier.ts';
import { eventEnvelope, type SlackEvent } from '../delivery/events.ts';
import { APP, channels, type PersonName, people } from '../workspace/directory.ts';
import { type Message, permalink } from '../workspace/message.ts';
import type { Change } from '../workspace/workspace.ts';
import { type Actor, createActor } from './actor.ts';
import { announce } from './messages.ts';
import type { Stage } from './stage.ts';

export interface Driver {
  as(person: PersonName): Actor;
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

  // An app hears its own messages too.
  workspace.onChange((change) => {
    if (change.kind === 'home' || change.kind === 'deleted' || change.message.user !== APP.userId) return;
    void announce(stage, change.message, change.kind === 'updated' ? change.previous : undefined);
  });

  return {
    as: (person) => createActor(stage, people[person]),
    messages: (channel = channels.general) => workspace.history(channel),
    replies: (root) => workspace.replies(root),
    current: ({ channel, ts, visibleTo }) => workspace.find(channel, ts, visibleTo),
    permalink: (message) => permalink(origin, message),
    onChange: (listener) => workspace.onChange(listener),
    redeliver: (delivery) => courier.deliver(delivery, delivery.type === 'events_api' ? 1 : 0),
    sendEvent: (event) => courier.deliver(eventEnvelope(event)),
  };
}
