import { choicesIn } from '../blocks/controls.ts';
import type { Delivery } from '../delivery/courier.ts';
import { eventEnvelope } from '../delivery/events.ts';
import { botDm, channels, type User } from '../workspace/directory.ts';
import type { HomeView, Message } from '../workspace/message.ts';
import { command, press, shortcut } from './interactions.ts';
import {
  draftOf,
  edit,
  membershipLine,
  type Posted,
  type PostOptions,
  post,
  react,
  remove,
} from './messages.ts';
import { NotPossible, type Stage } from './stage.ts';

/** One person at their keyboard. Text is given as they would type it: `@cod`, not `<@U0COD>`. */
export interface Actor {
  id: string;
  /** Their conversation with the bot. */
  dmChannel: string;
  /** Runs `/cod` with this text after it, in #general by default. */
  command(text: string, options?: { channel?: string }): Promise<Delivery>;
  post(text: string, options?: PostOptions): Promise<Posted>;
  dm(text: string, options?: PostOptions): Promise<Posted>;
  edit(message: Message, text: string): Promise<Posted>;
  delete(message: Message): Promise<Delivery[]>;
  /** Adds a reaction, by its name, or takes it back if they have made it already. */
  react(message: Message, name?: string): Promise<Delivery[]>;
  join(channel: string): Promise<Posted>;
  leave(channel: string): Promise<Posted>;
  /** Picks "Summarize" from a message's menu. */
  shortcut(message: Message): Promise<Delivery>;
  /** Presses the first button or menu option whose label matches, in the version of `surface` given. */
  click(surface: Message | HomeView, label: string | RegExp): Promise<Delivery>;
  openHome(tab?: 'home' | 'messages'): Promise<Delivery>;
  home(): HomeView | undefined;
  /** What only they can see, in any conversation, oldest first. */
  ephemerals(): Message[];
}

export function createActor(stage: Stage, user: User): Actor {
  const { workspace } = stage;
  const dmChannel = botDm(user.id);
  function setMembership(channel: string, isMember: boolean): Promise<Posted> {
    workspace.directory.setMembership(channel, user.id, isMember);
    return post(stage, membershipLine(channel, user.id, isMember));
  }
  return {
    id: user.id,
    dmChannel,
    command: (text, { channel = channels.general } = {}) => command(stage, user, text, channel),
    post: async (text, options) => post(stage, draftOf(stage, user, text, options)),
    dm: (text, options) => post(stage, draftOf(stage, user, text, { ...options, channel: dmChannel })),
    join: (channel) => setMembership(channel, true),
    leave: (channel) => setMembership(channel, false),
    edit: (message, text) => edit(stage, user, message, text),
    delete: (message) => remove(stage, user, message),
    react: (message, name = 'fish') => react(stage, user, message, name),
    shortcut: (message) => shortcut(stage, user, message),
    async click(surface, label) {
      const choices = choicesIn(surface.blocks);
      const choice = choices.find((each) =>
        typeof label === 'string' ? each.label.includes(label) : label.test(each.label),
      );
      if (choice) return press(stage, user, surface, choice.action);
      throw new NotPossible(`There is no "${label}" among: ${choices.map((each) => each.label).join(', ')}`);
    },
    async openHome(tab = 'home') {
      const type = 'app_home_opened';
      if (!stage.installation.events.includes(type))
        throw new NotPossible(`The app doesn't subscribe to ${type}.`);
      const view = tab === 'home' ? workspace.home(user.id) : undefined;
      const event = { type, user: user.id, channel: dmChannel, tab, view, event_ts: workspace.nextTs() };
      return stage.courier.deliver(eventEnvelope(event));
    },
    home: () => workspace.home(user.id),
    ephemerals: () => workspace.ephemerals(user.id),
  };
}
