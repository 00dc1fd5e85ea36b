import type { SlackSettings } from '../config.ts';
import type { Identity } from './identity.ts';
import type { Outbox } from './outbox/outbox.ts';
import type { People } from './people.ts';

/** The workspace, as the bot reaches it. Reading and delivery need nothing else. */
export interface Slack {
  settings: SlackSettings;
  identity: Identity;
  outbox: Outbox;
  people: People;
  /** Whether the bot may read a conversation's history, and so can look for a post of its own there. */
  canRead: (channel: string) => Promise<boolean>;
}
