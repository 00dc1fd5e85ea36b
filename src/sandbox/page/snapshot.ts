import { botDm, channels, type User } from '../workspace/directory.ts';
import { type HomeView, type Message, permalink } from '../workspace/message.ts';
import type { Team } from '../workspace/workspace.ts';

export interface Shown extends Message {
  permalink: string;
}

/** All that one person's page shows. */
export interface Snapshot {
  /** The `ts` of the latest change. */
  version: string;
  connected: boolean;
  /** From #general and the bot's DM, replies and ephemeral messages included, oldest first. */
  messages: Shown[];
  home?: HomeView;
}

export function visibleTo({ workspace, origin }: Team, user: User): Pick<Snapshot, 'messages' | 'home'> {
  const roots = [channels.general, botDm(user.id)].flatMap((channel) => workspace.history(channel));
  const messages = [
    ...roots,
    ...roots.flatMap((root) => workspace.replies(root)),
    ...workspace.ephemerals(user.id),
  ]
    .sort((a, b) => a.ts.localeCompare(b.ts))
    .map((message) => ({ ...message, permalink: permalink(origin, message) }));
  return { messages, home: workspace.home(user.id) };
}
