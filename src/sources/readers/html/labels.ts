import { type Element, lineage, shortTextOf } from '../markup.ts';
import { setOf } from './tags.ts';

// What a page's author called its elements, in their classes and ids.

/** Classes such as `tag-social-media`, `has-sidebar` or `md:hidden` don't say what a box is. */
const DESCRIBING_CLASS = /(?<!\S)(?:(?:tag|category|topic|has|with|no|is)[-_]|[^\s:[]*[:[])\S*/g;
const WORD = /[A-Z]+[a-z]*|[a-z]+/g;
const TITLED = setOf('h1 h2 h3 h4 h5 h6 section dt a');
const ACCORDION_WORDS = setOf('faq faqs accordion');
const CONTENT_WORDS = setOf('article entry post story content body text main markdown');
const CALLOUT_WORDS = setOf('note warning caution danger important tip admonition');
const CALLOUT_LABEL =
  /^[^\p{L}]{0,4}(?:(?:(?:editor['’]s )?note|warning|caution|danger|important|tip|update|correction)\s*[:!]|(?:ご?注意?|警告|重要|補足|追記|訂正)\s*[:：】！])/iu;
const LONGEST_CALLOUT = 2000;

/** The words of an element's classes and id: `postBody share-bar` gives post, body, share, bar. */
function labelWords(element: Element): string[] {
  const { tag, attributes, words } = element;
  if (words) return words;
  // The id of a heading or section is made from its title, which can be any words.
  const id = TITLED.has(tag) || attributes.class === 'section' ? undefined : attributes.id;
  const labels = id ? `${attributes.class ?? ''} ${id}` : attributes.class;
  element.words =
    labels
      ?.replace(DESCRIBING_CLASS, '')
      .match(WORD)
      ?.map((word) => word.toLowerCase()) ?? [];
  return element.words;
}

export function isNamed(element: Element, words: Set<string>): boolean {
  for (const word of labelWords(element)) if (words.has(word)) return true;
  return false;
}

/** Questions that unfold their answers. They are made of buttons and headers, which elsewhere are furniture. */
export function isAccordion(element: Element): boolean {
  return isNamed(element, ACCORDION_WORDS);
}

/** An `aside` in the text that warns or adds a note. Others are pull quotes, teasers and sidebars. */
export function isCallout(element: Element): boolean {
  if (element.tag !== 'aside') return false;
  const text = shortTextOf(element, LONGEST_CALLOUT);
  if (!text) return false;
  const isMarked =
    /^(?:note|alert|doc-notice|doc-tip)$/.test(element.attributes.role ?? '') ||
    isNamed(element, CALLOUT_WORDS);
  return (
    (isMarked || CALLOUT_LABEL.test(text)) &&
    lineage(element).some((outer) => outer.tag === 'article' || isDeclaredContent(outer))
  );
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
