import type { Block, Prose, RichPart } from '../blocks/schema.ts';
import { type Press, renderControl } from './controls.ts';
import { el } from './dom.ts';
import { renderLeaves, renderProse } from './text.ts';

export function renderBlocks(blocks: Block[], press: Press): HTMLElement {
  return el('div.blocks', {}, ...blocks.map((block) => renderBlock(block, press)));
}

const paragraph = (prose: Prose): HTMLElement => el('p', {}, renderProse(prose));

function renderBlock(block: Block, press: Press): HTMLElement {
  switch (block.type) {
    case 'rich_text':
      return el('div.rich', {}, ...block.elements.map(renderRichPart));
    case 'header':
      return el('h3', {}, block.text.text);
    case 'divider':
      return el('hr');
    case 'context':
      return el('div.context', {}, ...block.elements.map(paragraph));
    case 'actions':
      return el('div.actions', {}, ...block.elements.map((control) => renderControl(control, block, press)));
    case 'section': {
      const { text, fields, accessory } = block;
      return el(
        'div.section',
        {},
        el('div', {}, text && paragraph(text), fields && el('div.fields', {}, ...fields.map(paragraph))),
        accessory && renderControl(accessory, block, press),
      );
    }
  }
}

function renderRichPart(part: RichPart): HTMLElement {
  if (part.type === 'rich_text_list') {
    const items = part.elements.map(({ elements }) => el('li', {}, renderLeaves(elements)));
    return part.style === 'bullet'
      ? el('ul', {}, ...items)
      : el('ol', { start: (part.offset ?? 0) + 1 }, ...items);
  }
  const tags = {
    rich_text_section: 'p',
    rich_text_quote: 'blockquote',
    rich_text_preformatted: 'pre',
  } as const;
  return el(tags[part.type], {}, renderLeaves(part.elements));
}
