import { choicesIn, controlsIn } from '../blocks/controls.ts';
import { leavesOf, parseMrkdwn } from '../blocks/mrkdwn.ts';
import type { Block, Control, Leaf, Prose, RichPart } from '../blocks/schema.ts';
import { leafText } from '../workspace/leaf-text.ts';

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

const read = (leaves: Leaf[]): string => leaves.map(leafText).join('');
const readProse = (prose: Prose): string => read(leavesOf(prose));

function blockLines(block: Block): string[] {
  switch (block.type) {
    case 'rich_text':
      return block.elements.flatMap(richLines);
    case 'header':
      return [block.text.text];
    case 'divider':
      return ['---'];
    case 'context':
      return [block.elements.map(readProse).join(' ')];
    case 'actions':
      return [block.elements.map(controlText).join(' ')];
    case 'section':
      return [
        ...[block.text ?? [], block.fields ?? []].flat().map(readProse),
        ...controlsIn(block).map(controlText),
      ];
  }
}

function richLines(part: RichPart): string[] {
  if (part.type === 'rich_text_list') return part.elements.map((item) => `• ${read(item.elements)}`);
  return [`${part.type === 'rich_text_quote' ? '> ' : ''}${read(part.elements)}`];
}

function controlText(control: Control): string {
  if (control.type === 'button') return `[${control.text.text}]`;
  if (control.type === 'overflow') return '[⋯]';
  return `[${(control.initial_option?.text ?? control.placeholder)?.text ?? ''} ▾]`;
}
