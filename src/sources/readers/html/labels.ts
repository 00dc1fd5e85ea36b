import type { Element } from '../markup.ts';
import { setOf } from './tags.ts';

// What a page's author called its elements, in their classes and ids.

/** Classes such as `tag-social-media`, `has-sidebar` or `md:hidden` don't say what a box is. */
const DESCRIBING_CLASS = /^(?:tag|category|topic|has|with|no|is)[-_]|[:[]/;
const CONTENT_WORDS = setOf('article entry post story content body text main markdown');

/** The words of an element's classes and id: `postBody share-bar` gives post, body, share, bar. */
function labelWords(element: Element): string[] {
  const { tag, attributes } = element;
  // The id of a heading or section is made from its title, which can be any words.
  const id =
    /^(?:h\d|section|dt|a)$/.test(tag) || attributes.class === 'section' ? '' : (attributes.id ?? '');
  if (!id && !attributes.class) return [];
  element.words ??= `${attributes.class ?? ''} ${id}`
    .split(/\s+/)
    .filter((label) => !DESCRIBING_CLASS.test(label))
    .join(' ')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z]+/);
  return element.words;
}

export function isNamed(element: Element, words: Set<string>): boolean {
  return labelWords(element).some((word) => words.has(word));
}

export function isDeclaredContent({ tag, attributes }: Element): boolean {
  return tag === 'main' || attributes.role === 'main' || attributes.itemprop === 'articleBody';
}

export function isNamedAsContent(element: Element): boolean {
  return element.tag === 'article' || isDeclaredContent(element) || isNamed(element, CONTENT_WORDS);
}

/**
 * The same for boxes that come from one template. `post-body` means the same wherever it stands, but `text` or
 * `row` does so only under the same kind of parent.
 */
export function templateOf(element: Element): string {
  const { tag, attributes, parent } = element;
  const isDistinctive = labelWords(element).filter((word) => CONTENT_WORDS.has(word)).length > 1;
  return `${isDistinctive || !parent ? '' : kindOf(parent)}>${tag}.${attributes.class ?? ''}`;
}

/** Later classes tend to differ from post to post: `post odd`, `post even`. */
export function kindOf({ tag, attributes }: Element): string {
  return `${tag}.${attributes.class?.match(/[^\s\d]+/)?.[0] ?? ''}`;
}
