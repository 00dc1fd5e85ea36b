import { choicesIn, controlsIn } from '../blocks/controls.ts';
import { leavesOf, parseMrkdwn } from '../blocks/mrkdwn.ts';
import type { Block, Control, Leaf, Prose, RichPart } from '../blocks/schema.ts';
import { Directory } from './directory.ts';

/** A message or a Home view. */
interface Surface {
  text?: string;
  blocks?: Block[];
}

/** What a person would read, a line a block. Buttons are `[Label]`, a select `[Choice ▾]`, an overflow `[⋯]`. */
export function plainText(surface: Surface | undefined): string {
  return surface?.blocks?.flatMap(blockLines).join('\n') ?? read(parseMrkdwn(surface?.text ?? ''));
}

/** The label of every button and menu option. */
export function labels(surface: Surface | undefined): string[] {
  return choicesIn(surface?.blocks).map(({ label }) => label);
}

/** What a person reads for a leaf: names in place of ids, and a link's label. */
export function leafText(leaf: Leaf, directory: Directory): string {
  switch (leaf.type) {
    case 'text':
      return leaf.text;
    case 'link':
      return leaf.text ?? leaf.url;
    case 'user':
      return `@${directory.user(leaf.user_id)?.name ?? leaf.user_id}`;
    case 'channel':
      return `#${directory.conversation(leaf.channel_id)?.name ?? leaf.channel_id}`;
    case 'broadcast':
      return `@${leaf.range}`;
  }
}

/** `plainText` belongs to no one sandbox, so people who were added to one are read as their ids. */
const startingDirectory = new Directory();
const read = (leaves: Leaf[]): string => leaves.map((leaf) => leafText(leaf, startingDirectory)).join('');
const readProse = (prose: Prose): string => read(leavesOf(prose));

function blockLines(block: Block): string[] {
  switch (block.type) {
    case 'rich_text':
      return block.elements.flatMap(richLines);
    case 'header':
      return [block.text.text];
    case 'context':
      return [block.elements.map(readProse).join(' ')];
    case 'actions':
      return [block.elements.map(controlText).join(' ')];
    case 'section':
      return [...(block.text ? [readProse(block.text)] : []), ...controlsIn(block).map(controlText)];
  }
}

function richLines(part: RichPart): string[] {
  if (part.type === 'rich_text_list') return part.elements.map((item) => `• ${read(item.elements)}`);
  return [`${part.type === 'rich_text_quote' ? '> ' : ''}${read(part.elements).replace(/\n$/, '')}`];
}

function controlText(control: Control): string {
  if (control.type === 'button') return `[${control.text.text}]`;
  if (control.type === 'overflow') return '[⋯]';
  return `[${control.initial_option?.text.text ?? ''} ▾]`;
}
