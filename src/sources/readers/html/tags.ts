import type { Element } from '../markup.ts';

export const setOf = (names: string): Set<string> => new Set(names.trim().split(/\s+/));

export const HEADINGS = setOf('h1 h2 h3 h4 h5 h6');

/** Blocks that are pieces of a text, rather than boxes that a text is put in. */
const TEXT_BLOCKS = setOf(
  'p pre blockquote ul ol li dl dt dd h1 h2 h3 h4 h5 h6 address hr caption figcaption summary legend',
);

const BOXES = setOf(
  '#root html body div main article section header footer nav aside form fieldset figure details dialog center ' +
    'hgroup menu noscript table thead tbody tfoot tr td th',
);

const BLOCKS = new Set([...TEXT_BLOCKS, ...BOXES]);

const TABLE_FRAME = setOf('table thead tbody tfoot tr');

/** Includes furigana (`rt`, `rp`), which would run into the word that it explains. */
const NEVER_READ = setOf('script style title template map datalist noframes rt rp');
const EMBEDDED = setOf('svg canvas iframe object video audio');

export function isBlock({ tag }: Element): boolean {
  return BLOCKS.has(tag);
}

export function isBox(element: Element): boolean {
  return BOXES.has(element.tag) && !TABLE_FRAME.has(element.tag);
}

export function isNeverRead({ tag }: Element): boolean {
  return NEVER_READ.has(tag);
}

/** A drawing, a player or another page. Any text inside is a fallback. */
export function isEmbedded({ tag }: Element): boolean {
  return EMBEDDED.has(tag);
}
