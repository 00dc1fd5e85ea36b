import { z } from 'zod';
import { APP, botDm, type Conversation } from '../workspace/directory.ts';
import { holds } from '../workspace/installation.ts';
import type { Message } from '../workspace/message.ts';
import { toWire } from '../workspace/wire.ts';
import type { Team } from '../workspace/workspace.ts';
import type { Args, Method } from './args.ts';
import { deleteAsBot, postAsBot, updateAsBot } from './content.ts';
import { visibleConversation } from './conversations.ts';
import { parseOrRefuse, refuse } from './refusal.ts';

const inChannel = z.object({ channel: z.string() });

function writable(channel: string, { installation, workspace }: Team): Conversation {
  const conversation = visibleConversation(workspace, channel);
  const allowed = conversation.members.includes(APP.userId) || holds(installation, 'chat:write.public');
  return allowed ? conversation : refuse('not_in_channel');
}

function target(args: Args, team: Team): Message {
  const { channel, ts } = parseOrRefuse(inChannel.extend({ ts: z.string() }), args);
  return team.workspace.find(writable(channel, team).id, ts) ?? refuse('message_not_found');
}

function describe(message: Message, { workspace }: Team): Record<string, unknown> {
  return { channel: message.channel, ts: message.ts, message: toWire(workspace, message) };
}

export const postMessage: Method = (args, team) => {
  const { channel } = parseOrRefuse(inChannel, args);
  const { directory } = team.workspace;
  const dm = directory.user(channel) && directory.conversation(botDm(channel));
  return describe(postAsBot(team.workspace, writable(dm?.id ?? channel, team).id, args) as Message, team);
};

/** `chat:write.public` doesn't extend to ephemeral messages. */
export const postEphemeral: Method = (args, team) => {
  const { channel, user } = parseOrRefuse(inChannel.extend({ user: z.string() }), args);
  const { members } = visibleConversation(team.workspace, channel);
  if (!members.includes(APP.userId)) refuse('not_in_channel');
  if (!members.includes(user)) refuse('user_not_in_channel');
  return { message_ts: postAsBot(team.workspace, channel, args, user)?.ts ?? team.workspace.nextTs() };
};

export const update: Method = (args, team) =>
  describe(updateAsBot(team.workspace, target(args, team), args), team);

export const remove: Method = (args, team) => {
  const message = target(args, team);
  deleteAsBot(team.workspace, message);
  return { channel: message.channel, ts: message.ts };
};
