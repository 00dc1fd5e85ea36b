import { childElements, type Element } from '../markup.ts';
import { type Measures, measurePage } from './measure.ts';
import { isDataRow } from './plain-text.ts';
import { HEADINGS, isBlock, setOf } from './tags.ts';
import { teasersIn } from './teasers.ts';
import { isHidden } from './visibility.ts';

// Furniture is what surrounds a page's text: menus, bylines, captions, comments, adverts.

const TAGS = setOf('nav aside footer dialog menu figcaption noscript');
const ROLES = setOf(
  'navigation contentinfo complementary search menu menubar toolbar tooltip dialog alertdialog',
);
const SURE_WORDS = setOf('comment comments commentlist disqus footer cookie cookies consent gdpr related');

const LIKELY_TAGS = setOf('header label button');
const LIKELY_PROPERTIES = setOf('author datePublished dateModified headline caption publisher keywords');
const LIKELY_WORDS = setOf(`
  ad ads adv advert advertisement advertising adsense dfp sponsor sponsored promo promotion banner cta
  nav navbar navigation navi menu breadcrumb breadcrumbs pagination pager toc toolbar skip
  header masthead foot sidebar aside rail modal popup overlay tooltip
  share shares sharing sharedaddy social sns follow like likes print rating
  recommended recommend recommendations recirc popular trending ranking outbrain taboola
  teaser excerpt ticker prev previous
  newsletter subscribe subscription signup login donate
  byline author authors bio meta date dateline timestamp published tags categories signature
  caption credit credits copyright disclaimer gallery slideshow carousel
  respond button btn headerlink editsection`);

/** The longest text that merely introduces an element, as in "Posted by". */
const LABEL_LENGTH = 20;

/** Classes such as `tag-social-media`, `has-sidebar` or `md:hidden` don't say what a box is. */
const DESCRIBING_CLASS = /^(?:tag|category|topic|has|with|no|is)[-_]|[:[]/;

/** `sure` is seldom wrong. `likely` often is: a wrapper may be named after the sidebar that it makes room for. */
type Suspicion = 'sure' | 'likely';

export type Furniture = Map<Element, Suspicion>;

export function findFurniture(root: Element): Furniture {
  const found: Furniture = new Map();
  mark(root, found, measurePage(root));
  return found;
}

function mark(root: Element, found: Furniture, measure: Measures): void {
  const isSentence = root.children.some(
    (child) => typeof child === 'string' && child.trim().length > LABEL_LENGTH,
  );
  const isWhole = HEADINGS.has(root.tag) || isDataRow(root);
  for (const element of childElements(root)) {
    // A date or an author within a sentence, a heading or a table's row is part of it.
    const isPart = isWhole || (isSentence && !isBlock(element));
    const suspicion = isHidden(element) ? 'sure' : isPart ? undefined : suspect(element);
    if (suspicion) found.set(element, suspicion);
    // Highlighters use classes such as `comment` and `meta` inside code.
    if (element.tag !== 'pre' && element.tag !== 'code') mark(element, found, measure);
  }
  for (const teaser of teasersIn(root, measure)) found.set(teaser, 'sure');
}

function suspect(element: Element): Suspicion | undefined {
  const { tag, attributes } = element;
  if (tag === 'html' || tag === 'body' || isDeclaredContent(element)) return undefined;
  if (TAGS.has(tag) || ROLES.has(attributes.role ?? '')) return 'sure';
  if (isSectionHeading(element)) return undefined;
  const words = labelWords(element);
  if (words.some((word) => SURE_WORDS.has(word))) return 'sure';
  const likely =
    LIKELY_TAGS.has(tag) ||
    /\btag\b/.test(attributes.rel ?? '') ||
    LIKELY_PROPERTIES.has(attributes.itemprop ?? '');
  return likely || words.some((word) => LIKELY_WORDS.has(word)) ? 'likely' : undefined;
}

export function isDeclaredContent({ tag, attributes }: Element): boolean {
  return tag === 'main' || attributes.role === 'main' || attributes.itemprop === 'articleBody';
}

/** Headings are often named `header`, or wrapped in one. */
function isSectionHeading(element: Element): boolean {
  const [only, second] = childElements(element);
  const heading = HEADINGS.has(element.tag) ? element : !second && only;
  const isHeader = element.tag === 'header' || labelWords(element).includes('header');
  return isHeader && !!heading && HEADINGS.has(heading.tag);
}

/** The words of an element's classes and id: `postBody share-bar` gives post, body, share, bar. */
export function labelWords({ tag, attributes }: Element): string[] {
  // The id of a heading or section is made from its title, which can be any words.
  const id =
    /^(?:h\d|section|dt|a)$/.test(tag) || attributes.class === 'section' ? '' : (attributes.id ?? '');
  if (!id && !attributes.class) return [];
  return `${attributes.class ?? ''} ${id}`
    .split(/\s+/)
    .filter((label) => !DESCRIBING_CLASS.test(label))
    .join(' ')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z]+/);
}
