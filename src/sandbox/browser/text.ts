import { leavesOf } from '../blocks/mrkdwn.ts';
import { leafText } from '../blocks/plain-text.ts';
import type { Leaf, Prose } from '../blocks/schema.ts';
import { el } from './dom.ts';
import { directory } from './viewer.ts';

const STYLE_TAGS = [
  ['code', 'code'],
  ['bold', 'strong'],
  ['italic', 'em'],
  ['strike', 's'],
] as const;

export function isWebLink(url: string): boolean {
  return /^(https?|mailto):/i.test(url);
}

export function renderLeaves(leaves: Leaf[]): DocumentFragment {
  const fragment = document.createDocumentFragment();
  for (const leaf of leaves) {
    const tags = STYLE_TAGS.filter(([style]) => leaf.style?.[style]);
    fragment.append(tags.reduce((inner, [, tag]) => el(tag, {}, inner), renderLeaf(leaf)));
  }
  return fragment;
}

export function renderProse(prose: Prose): DocumentFragment {
  return renderLeaves(leavesOf(prose));
}

function renderLeaf(leaf: Leaf): Node | string {
  const text = leafText(leaf, directory);
  if (leaf.type === 'text' || leaf.type === 'emoji') return text;
  if (leaf.type !== 'link') return el('span.mention', {}, text);
  return isWebLink(leaf.url) ? el('a', { href: leaf.url, target: '_blank', rel: 'noreferrer' }, text) : text;
}
