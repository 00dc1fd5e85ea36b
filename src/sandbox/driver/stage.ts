import type { ResponseUrls } from '../api/response-urls.ts';
import type { Courier } from '../delivery/courier.ts';
import type { Conversation, User } from '../workspace/directory.ts';
import type { Team } from '../workspace/workspace.ts';

/** What a person's actions reach. */
export interface Stage extends Team {
  courier: Courier;
  responseUrls: ResponseUrls;
  /** Reports a change that the workspace tells no listener about. */
  changed(): void;
}

/** The person tried something that Slack's own client wouldn't let them do. */
export class NotPossible extends Error {
  override readonly name = 'NotPossible';
}

export function conversationOf({ workspace }: Team, user: User, channel: string): Conversation {
  const conversation = workspace.directory.conversation(channel);
  if (conversation?.members.includes(user.id)) return conversation;
  throw new NotPossible(`${user.name} is not in ${channel}.`);
}
