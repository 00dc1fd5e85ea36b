import { childElements, type Element, findAll, lineage } from '../markup.ts';
import { isBlankForm } from './forms.ts';
import { HEADER_WORDS } from './furniture.ts';
import { isCallout, isNamed } from './labels.ts';
import type { Layout } from './layout.ts';
import { countLetters, type Measures, measurePage } from './measure.ts';
import { paragraphsOf } from './plain-text.ts';
import { HEADINGS, isBlock, setOf } from './tags.ts';
import { isHidden } from './visibility.ts';

// A listing, a shop's page or a landing page has no one article. Its text is all that the site's frame surrounds.

const FRAME_TAGS = setOf('aside dialog menu figcaption noscript');
const FRAME_ROLES = setOf(
  'banner navigation contentinfo complementary search menu menubar toolbar tooltip dialog alertdialog',
);
/** Fewer than an article's furniture: here, dates, teasers and carousels are the content. */
const FRAME_WORDS = setOf(`
  review related recommended recommendations
  ad ads advert advertisement sponsored
  nav navbar navigation menu megamenu breadcrumb breadcrumbs pagination pager toc toolbar skip
  masthead footer sidebar modal popup popover tooltip drawer dropdown cart minicart
  share sharing social newsletter subscribe signup login
  filter filters facet facets sort caption credit copyright disclaimer legal btn button`);
const COMMENT_WORDS = setOf('comment comments reviews');

/** A `main` with less of the page's text than this has been put around the wrong thing. */
const SMALLEST_MAIN = 0.25;
/** In letters. A longer button is a question that unfolds its answer. */
const LONGEST_BUTTON = 25;
const LONGEST_VALUE = 40;
const LONGEST_MENU_ITEM = 18;

export interface Whole {
  paragraphs: string[];
  letters: number;
  /** Letters of sentences that are in no teaser or other furniture. */
  ownProse: number;
  /** Whether the page marks where its content is, so that no stray menu can be part of it. */
  isMain: boolean;
}

export function readWhole(layout: Layout): Whole {
  const { root, core, furniture } = layout;
  // When nearly all of the text is in a hidden box, the box is waiting for a script.
  const isAwaited = (box: Element): boolean =>
    layout.measure(box).letters > layout.measure(root).letters && lineage(core).includes(box);
  const isOutside = (element: Element): boolean =>
    furniture.get(element) === 'sure' &&
    (element.tag === 'nav' ||
      element.tag === 'footer' ||
      (isHidden(element) && !isAwaited(element)) ||
      (isNamed(element, COMMENT_WORDS) && !layout.aboveTitle.has(element)));
  const measure = measurePage(root, isOutside);
  const [main] = findAll(root, ({ tag, attributes }) => tag === 'main' || attributes.role === 'main').sort(
    (a, b) => measure(b).letters - measure(a).letters,
  );
  const region = main && measure(main).letters > measure(root).letters * SMALLEST_MAIN ? main : root;
  const total = measure(region).letters;

  const frame = new Set<Element>();
  function markFrame(parent: Element): void {
    for (const element of childElements(parent)) {
      // Whatever it is called, a box with most of the text is no frame.
      const isFrame =
        isOutside(element) ||
        (measure(element).letters <= total / 2 && looksLikeFrame(element, region, layout, measure));
      if (isFrame) frame.add(element);
      else if (element.tag !== 'pre') markFrame(element);
    }
  }
  markFrame(region);

  const paragraphs = withoutRepeats(paragraphsOf(region, frame));
  const isApart = (element: Element): boolean =>
    frame.has(element) || (furniture.has(element) && measure(element).letters <= total / 2);
  return {
    paragraphs,
    letters: countLetters(paragraphs.join('')),
    ownProse: measurePage(region, isApart)(region).prose,
    isMain: region !== root,
  };
}

/** What is said twice is a card's label, or a section laid out again for phones. Two cards may share a price, though. */
function withoutRepeats(paragraphs: string[]): string[] {
  const seen = new Set<string>();
  /** Since the last new text, such as a card's name. */
  const values = new Set<string>();
  return paragraphs.filter((text) => {
    const isValue = text.length < LONGEST_VALUE && /\d/.test(text);
    const isNew = !seen.has(text);
    if (isNew && !isValue) values.clear();
    const isKept = isValue ? !values.has(text) : isNew;
    (isValue ? values : seen).add(text);
    return isKept;
  });
}

function looksLikeFrame(element: Element, region: Element, layout: Layout, measure: Measures): boolean {
  const { tag, attributes } = element;
  const { letters, linked } = measure(element);
  if ((FRAME_TAGS.has(tag) && !isCallout(element)) || FRAME_ROLES.has(attributes.role ?? '')) return true;
  if (tag === 'button') return letters < LONGEST_BUTTON;
  if (layout.aboveTitle.has(element)) return false;
  if (isNamed(element, FRAME_WORDS) || isBlankForm(element)) return true;
  const isHeader = region === layout.root && (tag === 'header' || isNamed(element, HEADER_WORDS));
  if (isHeader && linked > Math.max(letters * 0.4, 40)) return true;
  // On one product's page, links lead to others.
  const isOneProduct = layout.genre === 'product' && measure(region).linked < measure(region).letters / 2;
  if (isOneProduct && isBlock(element) && linked > letters / 2) return true;
  return isMenu(element, measure);
}

/** Short links and little else. With pictures or headings, they are cards. */
function isMenu(element: Element, measure: Measures): boolean {
  const { letters, linked } = measure(element);
  if (!isBlock(element) || HEADINGS.has(element.tag) || linked <= letters * 0.8) return false;
  const links = findAll(element, ({ tag }) => tag === 'a').length;
  return (
    links >= 3 &&
    linked / links < LONGEST_MENU_ITEM &&
    findAll(element, ({ tag }) => tag === 'img' || HEADINGS.has(tag)).length === 0
  );
}
