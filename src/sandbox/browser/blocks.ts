import { leavesOf } from '../blocks/mrkdwn.ts';
import type { Block, Leaf, Prose, RichPart } from '../blocks/schema.ts';
import { leafText } from '../workspace/plain-text.ts';
import { type Press, renderControl } from './controls.ts';
import { type Child, el } from './dom.ts';
import { directory } from './people.ts';
import { go, placeAt, state } from './state.ts';

const STYLE_TAGS = [
  ['code', 'code'],
  ['bold', 'strong'],
  ['italic', 'em'],
  ['strike', 's'],
] as const;
const PART_TAGS = {
  rich_text_section: 'p',
  rich_text_quote: 'blockquote',
  rich_text_preformatted: 'pre',
} as const;

export function renderBlocks(blocks: Block[], press: Press): HTMLElement {
  return el('div.blocks', {}, ...blocks.map((block) => renderBlock(block, press)));
}

export function renderProse(prose: Prose): HTMLElement {
  return el('p', {}, ...leavesOf(prose).map(renderLeaf));
}

/** A link to a message or a channel opens in this page, and any other in a new tab. */
export function renderLink(href: string, text: string): HTMLElement {
  if (!href.startsWith(`${state.snapshot.origin}/archives/`))
    return el('a', { href, target: '_blank', rel: 'noreferrer' }, text);
  const onclick = (event: MouseEvent): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(placeAt(new URL(href)));
  };
  return el('a', { href, onclick }, text);
}

function renderBlock(block: Block, press: Press): HTMLElement {
  switch (block.type) {
    case 'rich_text':
      return el('div.rich', {}, ...block.elements.map(renderRichPart));
    case 'header':
      return el('h3', {}, block.text.text);
    case 'context':
      return el('div.context', {}, ...block.elements.map(renderProse));
    case 'actions':
      return el('div.actions', {}, ...block.elements.map((control) => renderControl(control, block, press)));
    case 'section': {
      const { text, accessory } = block;
      // Another app's section may have only fields, which aren't drawn.
      return el(
        'div.section',
        {},
        text && renderProse(text),
        accessory && renderControl(accessory, block, press),
      );
    }
  }
}

function renderRichPart(part: RichPart): HTMLElement {
  if (part.type !== 'rich_text_list') return el(PART_TAGS[part.type], {}, ...part.elements.map(renderLeaf));
  const items = part.elements.map(({ elements }) => el('li', {}, ...elements.map(renderLeaf)));
  const list =
    part.style === 'bullet' ? el('ul', {}, ...items) : el('ol', { start: (part.offset ?? 0) + 1 }, ...items);
  list.style.marginLeft = `${(part.indent ?? 0) * 24}px`;
  return list;
}

function renderLeaf(leaf: Leaf): Child {
  const tags = STYLE_TAGS.filter(([style]) => leaf.style?.[style]);
  return tags.reduce((inner, [, tag]) => el(tag, {}, inner), renderUnstyled(leaf));
}

function renderUnstyled(leaf: Leaf): Child {
  const text = leafText(leaf, directory);
  switch (leaf.type) {
    case 'text':
      return text;
    case 'link':
      return /^(https?|mailto):/i.test(leaf.url) ? renderLink(leaf.url, text) : text;
    case 'channel':
      return el('span.mention', {}, renderLink(`${state.snapshot.origin}/archives/${leaf.channel_id}`, text));
    default:
      return el('span.mention', {}, text);
  }
}
