import { childElements, type Element } from '../markup.ts';
import { isBlankForm } from './forms.ts';
import { isAccordion, isCallout, isDeclaredContent, isNamed } from './labels.ts';
import type { Measures } from './measure.ts';
import { isDataRow } from './plain-text.ts';
import { HEADINGS, isBlock, isBox, setOf } from './tags.ts';
import { teasersIn } from './teasers.ts';
import { isHidden } from './visibility.ts';

// Furniture is what surrounds a page's text: menus, bylines, captions, comments, adverts.

const TAGS = setOf('nav aside footer dialog menu figcaption noscript');
const ROLES = setOf(
  'navigation contentinfo complementary search menu menubar toolbar tooltip dialog alertdialog',
);
const SURE_WORDS = setOf(
  'comment comments commentlist disqus footer cookie cookies consent gdpr related reviews',
);

const LIKELY_TAGS = setOf('header button');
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

export const HEADER_WORDS = setOf('header');

/** The longest text that merely introduces an element, as in "Posted by". */
const LABEL_LENGTH = 20;

/** `sure` is seldom wrong. `likely` often is: a wrapper may be named after the sidebar that it makes room for. */
type Suspicion = 'sure' | 'likely';

export type Furniture = Map<Element, Suspicion>;

export function findFurniture(root: Element, measure: Measures): Furniture {
  const found: Furniture = new Map();
  mark(root, found, measure);
  return found;
}

function mark(root: Element, found: Furniture, measure: Measures, inAccordion = false): void {
  const children = childElements(root);
  if (children.length === 0) return;
  const isSentence = root.children.some(
    (child) => typeof child === 'string' && child.trim().length > LABEL_LENGTH,
  );
  const isWhole = HEADINGS.has(root.tag) || isDataRow(root);
  for (const element of children) {
    // A date or an author within a sentence, a heading or a table's row is part of it.
    const isPart = isWhole || (isSentence && !isBlock(element));
    const suspicion = isBox(element) && isHidden(element) ? 'sure' : isPart ? undefined : suspect(element);
    if (suspicion === 'sure' || (suspicion && !inAccordion)) found.set(element, suspicion);
    // Highlighters use classes such as `comment` and `meta` inside code.
    if (element.tag !== 'pre' && element.tag !== 'code')
      mark(element, found, measure, inAccordion || (!suspicion && isBox(element) && isAccordion(element)));
  }
  for (const teaser of teasersIn(root, measure)) found.set(teaser, 'sure');
}

function suspect(element: Element): Suspicion | undefined {
  const { tag, attributes } = element;
  if (tag === 'html' || tag === 'body' || isDeclaredContent(element)) return undefined;
  if (isCallout(element) && !isNamed(element, SURE_WORDS)) return undefined;
  if (TAGS.has(tag) || ROLES.has(attributes.role ?? '')) return 'sure';
  if (isSectionHeading(element)) return undefined;
  if (isNamed(element, SURE_WORDS)) return 'sure';
  const likely =
    LIKELY_TAGS.has(tag) ||
    isBlankForm(element) ||
    /\btag\b/.test(attributes.rel ?? '') ||
    LIKELY_PROPERTIES.has(attributes.itemprop ?? '');
  return likely || isNamed(element, LIKELY_WORDS) ? 'likely' : undefined;
}

/** Headings are often named `header`, or wrapped in one. */
function isSectionHeading(element: Element): boolean {
  if (element.tag !== 'header' && !isNamed(element, HEADER_WORDS)) return false;
  const [only, second] = childElements(element);
  const heading = HEADINGS.has(element.tag) ? element : !second && only;
  return !!heading && HEADINGS.has(heading.tag);
}
