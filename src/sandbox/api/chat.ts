import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import { controlsIn } from '../blocks/controls.ts';
import { type Block, messageBlocks } from '../blocks/schema.ts';
import { APP, botDm, type Conversation } from '../workspace/directory.ts';
import { holds } from '../workspace/installation.ts';
import { type Content, type Message, toWire } from '../workspace/message.ts';
import type { Team, Workspace } from '../workspace/workspace.ts';
import type { Args, Method } from './args.ts';
import { visibleConversation } from './conversations.ts';
import { parseOrRefuse, refuse } from './refusal.ts';

/** Undocumented; the lowest size at which Slack has been seen to refuse. */
const MAX_BLOCKS_LENGTH = 11_300;
const MAX_TEXT_LENGTH = 40_000;
const MAX_UPDATE_TEXT_LENGTH = 4000;

const metadataSchema = z.object({
  event_type: z.string().regex(/^[\w-]+$/),
  event_payload: z.looseObject({}),
});
const postSchema = z.object({ text: z.string().default(''), thread_ts: z.string().optional() });

function readContent(args: Args): Content {
  const { text } = parseOrRefuse(postSchema, args);
  const blocks = parseOrRefuse(messageBlocks, args.blocks ?? [], 'invalid_blocks');
  if (JSON.stringify(blocks).length > MAX_BLOCKS_LENGTH) refuse('msg_blocks_too_long');
  if (!text && blocks.length === 0) refuse('no_text');
  // Slack drops bad metadata and posts the message anyway.
  const metadata = metadataSchema.safeParse(args.metadata).data;
  return {
    text: text.slice(0, MAX_TEXT_LENGTH),
    blocks: blocks.length > 0 ? withIds(blocks) : undefined,
    ...(metadata && { metadata }),
  };
}

/** Slack names the blocks and controls that the app left unnamed. */
export function withIds(blocks: Block[]): Block[] {
  const newId = (): string => randomBytes(4).toString('base64url');
  for (const block of blocks) {
    block.block_id ??= newId();
    for (const control of controlsIn(block)) control.action_id ??= newId();
  }
  return blocks;
}

/**
 * As in Slack, an ephemeral reply in a thread that has no replies is accepted and never shown, and a reply to a
 * message that is gone lands in the channel.
 */
export function postAsBot(
  workspace: Workspace,
  channel: string,
  args: Args,
  visibleTo?: string,
): Message | undefined {
  const content = readContent(args);
  const { thread_ts } = parseOrRefuse(postSchema, args);
  const root = workspace.find(channel, thread_ts);
  if (root?.thread_ts) refuse('invalid_thread_ts');
  if (thread_ts && visibleTo && workspace.replies({ channel, ts: thread_ts }).length === 0) return undefined;
  const author = { user: APP.userId, bot_id: APP.botId, app_id: APP.id };
  return workspace.post({ ...content, ...author, channel, thread_ts: root?.ts, visibleTo });
}

export function updateAsBot(workspace: Workspace, message: Message, args: Args): Message {
  if (message.user !== APP.userId) refuse('cant_update_message');
  const content = readContent(args);
  const isRich = ({ blocks }: Content): boolean => blocks?.some(({ type }) => type === 'rich_text') ?? false;
  if (content.text.length > MAX_UPDATE_TEXT_LENGTH) refuse('msg_too_long');
  if (content.blocks && isRich(message) && !isRich(content)) refuse('block_mismatch');
  return workspace.update(message, content);
}

export function deleteAsBot(workspace: Workspace, message: Message): void {
  if (message.user !== APP.userId) refuse('cant_delete_message');
  workspace.remove(message);
}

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
