import { z } from 'zod';
import { escapeMarkup } from '../markup.ts';
import type { SlackFile, SlackMessage } from './message.ts';

/** What a person sees of a message, in Slack's markup. */
export interface Content {
  /** The author's own, with pasted tables and an app's attachments, but not link previews. */
  text: string;
  forwarded: string;
  files: SlackFile[];
}

/** The fields in which blocks and their elements keep text, whatever their type. */
const nodeSchema = z.looseObject({
  type: z.string().catch(''),
  style: z
    .union([z.string(), z.object({ strike: z.boolean().optional() })])
    .optional()
    .catch(undefined),
  offset: z.number().catch(0),
});

type Node = z.infer<typeof nodeSchema>;

const NOT_READ = new Set(['actions', 'context_actions', 'input', 'image', 'file']);
const TEXT_FIELDS = ['title', 'subtitle', 'text', 'body', 'description', 'fields', 'elements', 'blocks'];

/** A mark counts only at the edges of words, so that “~5 to ~10” and “2*3*4” stay as they are. */
const marked = (mark: string): string =>
  String.raw`(?<![\p{L}\p{N}/${mark}])${mark}(?!\s)([^${mark}\n]{1,1000})(?<!\s)${mark}(?![\p{L}\p{N}])`;
const CODE_OR_LINK = '(```[^]{0,10000}?```|`[^`\\n]{1,1000}`|<[^<>]{1,2000}>)';
const STRUCK_OR_BOLD = new RegExp(`${CODE_OR_LINK}|${marked('~')} ?|${marked('\\*')}`, 'gu');

/** Drops what is struck out, and the asterisks around what is bold. */
function fromMrkdwn(text: string): string {
  return text.replace(STRUCK_OR_BOLD, (_, kept?: string, _struck?: string, bold?: string) => {
    return kept ?? (bold ? fromMrkdwn(bold) : '');
  });
}

function partsOf(value: unknown): string[] {
  return Array.isArray(value) ? value.map(fromNode) : [];
}

const joined = (parts: string[], gap: string): string => parts.filter((part) => part.trim()).join(gap);

function fromLeaf(node: Node): string | undefined {
  const field = (name: string): string => escapeMarkup(String(node[name] ?? ''));
  switch (node.type) {
    case 'text':
    case 'raw_text':
    case 'plain_text':
      return field('text');
    case 'mrkdwn':
      return fromMrkdwn(String(node.text ?? ''));
    case 'markdown':
      return fromMrkdwn(field('text').replace(/([*~])\1/g, '$1'));
    case 'raw_number':
      return field('text') || field('value');
    case 'link':
      return `<${field('url')}${node.text ? `|${field('text')}` : ''}>`;
    case 'user':
      return `<@${field('user_id')}>`;
    case 'channel':
      return `<#${field('channel_id')}>`;
    case 'usergroup':
      return `<!subteam^${field('usergroup_id')}|@group>`;
    case 'broadcast':
      return `<!${field('range')}>`;
    case 'emoji':
      return `:${field('name')}:`;
    case 'date':
      return field('fallback');
    default:
      return undefined;
  }
}

function fromNode(value: unknown): string {
  if (Array.isArray(value)) return joined(partsOf(value), '\n');
  const node = nodeSchema.safeParse(value).data;
  if (!node || NOT_READ.has(node.type)) return '';
  // The space keeps the numbers on either side of a struck word apart.
  if (typeof node.style === 'object' && node.style.strike) return ' ';
  if (node.type === 'rich_text_list') {
    const marker = (index: number): string =>
      node.style === 'ordered' ? `${node.offset + index + 1}.` : '•';
    return partsOf(node.elements)
      .map((item, index) => `${marker(index)} ${item}`)
      .join('\n');
  }
  if (node.type.startsWith('rich_text_')) return partsOf(node.elements).join('').replace(/\n$/, '');
  if (Array.isArray(node.rows)) return node.rows.map((row) => partsOf(row).join(' | ')).join('\n');
  return fromLeaf(node) ?? fromNode(TEXT_FIELDS.map((field) => node[field]));
}

/** Where a message has blocks, its `text` is only what notifications show. */
function fromBlocks(blocks: unknown[], text = ''): string {
  // Only the text has the names of channels.
  const named = new Map(text.match(/<#\w+\|[^<>]+>/g)?.map((link) => [`${link.split('|')[0]}>`, link]));
  const shown = joined(partsOf(blocks), '\n\n').replace(/<#\w+>/g, (link) => named.get(link) ?? link);
  return shown || fromMrkdwn(text);
}

function fromAttachment({
  pretext = '',
  title = '',
  text,
  blocks,
  fields,
}: SlackMessage['attachments'][number]): string {
  const rows = fields.map((field) => joined([field.title ?? '', fromMrkdwn(field.value ?? '')], ': '));
  return joined([fromMrkdwn(pretext), title, fromBlocks(blocks, text), ...rows], '\n\n');
}

function readContent({
  text = '',
  blocks = [],
  files = [],
  attachments = [],
}: Partial<SlackMessage>): Content {
  const forwarded = attachments.filter((item) => item.is_share || item.is_msg_unfurl);
  const own = attachments.filter((item) => !forwarded.includes(item) && !item.from_url);
  return {
    text: joined([fromBlocks(blocks, text), ...own.map(fromAttachment)], '\n\n'),
    forwarded: joined(forwarded.map(fromAttachment), '\n\n'),
    files: [...files, ...[...own, ...forwarded].flatMap((item) => item.files)],
  };
}

/** A catch-up asks several times about each of thousands of messages. */
const contents = new WeakMap<object, Content>();

export function contentOf(message: Partial<SlackMessage>): Content {
  const content = contents.get(message) ?? readContent(message);
  contents.set(message, content);
  return content;
}

export const allTextOf = ({ text, forwarded }: Content): string => joined([text, forwarded], '\n\n');
