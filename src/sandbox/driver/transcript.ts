import type { Refused } from '../api/gate.ts';
import { conversations, findUser, users } from '../workspace/directory.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { plainText } from './plain-text.ts';

const RECENT = 8;

/** The latest messages and refusals, which usually explain why a wait timed out. */
export function transcript(workspace: Workspace, refusals: Refused[]): string {
  const roots = conversations.flatMap(({ id }) => workspace.history(id));
  const messages = [
    ...roots,
    ...roots.flatMap((root) => workspace.replies(root)),
    ...users.flatMap(({ id }) => workspace.ephemerals(id)),
  ].sort((a, b) => a.ts.localeCompare(b.ts));
  const lines = messages.slice(-RECENT).map((message) => {
    const where = `${message.channel}${message.thread_ts ? ' thread' : ''}${message.visibleTo ? ' ephemeral' : ''}`;
    return `${findUser(message.user)?.name} (${where}): ${JSON.stringify(plainText(message).slice(0, 600))}`;
  });
  return [...lines, ...refusals.slice(-RECENT).map((refusal) => `Refused: ${JSON.stringify(refusal)}`)].join(
    '\n',
  );
}
