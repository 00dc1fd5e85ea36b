import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import { controlsIn } from '../blocks/controls.ts';
import { type Block, messageBlocks } from '../blocks/schema.ts';
import { APP } from '../workspace/directory.ts';
import type { Content, Message } from '../workspace/message.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Args } from './args.ts';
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

/** An ephemeral reply in a thread that has no replies is accepted and never shown, as in Slack. */
export function postAsBot(
  workspace: Workspace,
  channel: string,
  args: Args,
  visibleTo?: string,
): Message | undefined {
  const content = readContent(args);
  const { thread_ts } = parseOrRefuse(postSchema, args);
  if (thread_ts) {
    const root = workspace.find(channel, thread_ts) ?? refuse('thread_not_found');
    if (root.thread_ts) refuse('invalid_thread_ts');
    if (visibleTo && workspace.replies(root).length === 0) return undefined;
  }
  const author = { user: APP.userId, bot_id: APP.botId, app_id: APP.id };
  return workspace.post({ ...content, ...author, channel, thread_ts: thread_ts || undefined, visibleTo });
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
