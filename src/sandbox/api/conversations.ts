import { z } from 'zod';
import { APP, botDm, type Conversation, TYPE_NAMES } from '../workspace/directory.ts';
import { type Message, toWire } from '../workspace/message.ts';
import type { Team, Workspace } from '../workspace/workspace.ts';
import { flag, type Method } from './args.ts';
import { parseOrRefuse, refuse, requireScope } from './refusal.ts';

const MAX_PAGE = 999;

const querySchema = z.object({
  channel: z.string(),
  ts: z.string().optional(),
  oldest: z.coerce.number().optional(),
  latest: z.coerce.number().optional(),
  inclusive: flag,
  include_all_metadata: flag,
  limit: z.coerce.number().int().positive().default(100),
  cursor: z.string().optional(),
});
type Query = z.infer<typeof querySchema>;

/** To a bot, a private conversation that it isn't in doesn't exist. */
export function visibleConversation({ directory }: Workspace, id: string): Conversation {
  const found = directory.conversation(id);
  return found?.type === 'channel' || found?.members.includes(APP.userId)
    ? found
    : refuse('channel_not_found');
}

function requireReadable(channel: string, { installation, workspace }: Team): void {
  const { type, members } = visibleConversation(workspace, channel);
  requireScope(installation, `${TYPE_NAMES[type]}:history`);
  if (!members.includes(APP.userId)) refuse('not_in_channel');
}

/** A cursor names the next message, so pages hold still while others are posted or deleted. */
function page(messages: Message[], query: Query, team: Team, root?: Message): Record<string, unknown> {
  const { oldest, latest, inclusive, cursor } = query;
  const from = cursor ? Number(Buffer.from(cursor, 'base64url').toString()) : undefined;
  if (Number.isNaN(from)) refuse('invalid_cursor');
  const ordered = (first: number, second: number): boolean =>
    first < second || (inclusive && first === second);
  const matches = messages.filter((message) => {
    const ts = Number(message.ts);
    const reached = from === undefined || (root ? ts >= from : ts <= from);
    return reached && (!oldest || ordered(oldest, ts)) && (!latest || ordered(ts, latest));
  });
  const size = Math.min(query.limit, MAX_PAGE);
  const next = matches[size];
  return {
    // Every page of a thread starts with its root.
    messages: [...(root ? [root] : []), ...matches.slice(0, size)].map((message) => {
      const { metadata, ...rest } = message;
      const shown = query.include_all_metadata || !metadata ? metadata : { event_type: metadata.event_type };
      return { ...toWire(team.workspace, rest), metadata: shown };
    }),
    has_more: next !== undefined,
    response_metadata: { next_cursor: next ? Buffer.from(next.ts).toString('base64url') : '' },
  };
}

export const history: Method = (args, team) => {
  const query = parseOrRefuse(querySchema, args);
  requireReadable(query.channel, team);
  return page(team.workspace.history(query.channel).reverse(), query, team);
};

/** Given a reply's `ts`, Slack returns that reply alone. */
export const replies: Method = (args, team) => {
  const query = parseOrRefuse(querySchema, args);
  requireReadable(query.channel, team);
  const root = team.workspace.find(query.channel, query.ts) ?? refuse('thread_not_found');
  return page(team.workspace.replies(root), query, team, root);
};

/** A public channel can be looked up without being in it. */
function lookUp(channel: string, { installation, workspace }: Team): Conversation {
  const conversation = visibleConversation(workspace, channel);
  requireScope(installation, `${TYPE_NAMES[conversation.type]}:read`);
  return conversation;
}

export const info: Method = (args, team) => {
  const { id, name, type, members } = lookUp(parseOrRefuse(querySchema, args).channel, team);
  if (type === 'im') return { channel: { id, is_im: true } };
  const is_member = members.includes(APP.userId);
  return { channel: { id, name, is_mpim: type === 'mpim', is_private: type !== 'channel', is_member } };
};

export const members: Method = (args, team) => {
  const { channel, cursor, limit } = parseOrRefuse(querySchema, args);
  const all = lookUp(channel, team).members;
  const start = cursor ? all.indexOf(Buffer.from(cursor, 'base64url').toString()) : 0;
  if (start < 0) refuse('invalid_cursor');
  const end = start + Math.min(limit, MAX_PAGE);
  return {
    members: all.slice(start, end),
    response_metadata: { next_cursor: Buffer.from(all[end] ?? '').toString('base64url') },
  };
};

export const open: Method = (args, { workspace }) => {
  const { users } = parseOrRefuse(z.object({ users: z.string() }), args);
  return { channel: { id: (workspace.directory.conversation(botDm(users)) ?? refuse('user_not_found')).id } };
};
