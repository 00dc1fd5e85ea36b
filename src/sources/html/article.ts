import { childElements, type Element, findAll, lineage, removeAll } from '../markup.ts';
import { removeClutter } from './clutter.ts';
import { findCore, findTwins } from './core.ts';
import { type Furniture, labelWords } from './furniture.ts';
import { type Measures, measurePage } from './measure.ts';
import { HEADINGS, setOf } from './tags.ts';
import { isReply, labelPosts } from './thread.ts';

/** How much prose the surroundings must add, as a share of what has been found, to be taken in on that ground alone. */
const WORTH_WIDENING = 0.4;
const PARAGRAPH_PROSE = 60;
const LEAD_WORDS = setOf('lead lede summary intro abstract standfirst');

interface Hints {
  /** The heading that shows the page's title. */
  title?: Element;
  isDiscussion: boolean;
}

/** Finds the element that holds a page's text, and clears it of everything else. */
export function isolateArticle(root: Element, furniture: Furniture, { title, isDiscussion }: Hints): Element {
  const aboveTitle = new Set(title && lineage(title));
  const before = measurePage(root, (element) => furniture.get(element) === 'sure');
  const core = findCore(root, before, furniture);
  const twins = findTwins(root, core, before, furniture);
  const isThread = labelPosts(twins);
  const replies =
    isDiscussion && !isThread ? findAll(root, (box) => isReply(box) && before(box).prose > 0) : [];
  const parts = [core, ...twins, ...replies];
  const kept = new Set(parts.flatMap(lineage));

  const isMisnamed = (element: Element): boolean =>
    furniture.get(element) === 'likely' &&
    before(element).prose > before(core).prose / 2 &&
    lineage(element).includes(core);
  removeAll(root, (element) => furniture.has(element) && !kept.has(element) && !isMisnamed(element));

  // The post that opens a thread may have a template of its own. It stands between the title and the replies.
  const opening = isThread && title ? [title] : [];
  const measure = measurePage(root);
  const article = widen(commonAncestor([...parts, ...opening]), measure, aboveTitle);
  removeClutter(article, measure, kept);
  const lead = findLead(article, aboveTitle, measure);
  if (lead) article.children.unshift({ tag: 'div', attributes: {}, children: [lead] });
  return article;
}

/** An opening paragraph that is set apart from the body, beside the title. */
function findLead(article: Element, aboveTitle: Set<Element>, measure: Measures): Element | undefined {
  const line = lineage(article);
  const frame = line.find((outer) => aboveTitle.has(outer));
  if (!frame || frame === article) return undefined;
  const isLead = (element: Element): boolean =>
    measure(element).prose > PARAGRAPH_PROSE * 2 &&
    !line.includes(element) &&
    labelWords(element).some((word) => LEAD_WORDS.has(word));
  const [first] = findAll(frame, (element) => element === article || isLead(element));
  return first === article ? undefined : first;
}

function commonAncestor(elements: Element[]): Element {
  return elements.reduce((common, element) => {
    const line = new Set(lineage(element));
    return lineage(common).find((outer) => line.has(outer)) ?? common;
  });
}

/**
 * Takes in the surroundings where they go on with the same text, or where they add much more prose than links
 * and still lie within the box that has the title.
 */
function widen(start: Element, measure: Measures, aboveTitle: Set<Element>): Element {
  let article = start;
  let inner = start;
  for (const outer of lineage(start).slice(1)) {
    const found = measure(article);
    const { prose, linked } = measure(outer);
    const gain = prose - found.prose - (linked - found.linked);
    const isWorthIt = gain > found.prose * WORTH_WIDENING && !aboveTitle.has(inner);
    const adjoins = measure(inner).prose === found.prose;
    const goesOn = (sibling: Element): boolean => sibling !== inner && continues(sibling, inner, measure);
    if (isWorthIt || (adjoins && childElements(outer).some(goesOn))) article = outer;
    inner = outer;
  }
  return article;
}

/** Whether `sibling` is another section like `inner`, or a paragraph like those inside it. */
function continues(sibling: Element, inner: Element, measure: Measures): boolean {
  const { prose, letters, linked } = measure(sibling);
  const isLike = (other: Element): boolean =>
    other.tag === sibling.tag && other.attributes.class === sibling.attributes.class;
  if (isLike(inner) && startsWithHeading(inner) && startsWithHeading(sibling)) return letters > linked * 2;
  const canBeParagraph = sibling.tag === 'p' || sibling.attributes.class !== undefined;
  return canBeParagraph && prose > PARAGRAPH_PROSE && childElements(inner).some(isLike);
}

function startsWithHeading(element: Element): boolean {
  return childElements(element)
    .slice(0, 3)
    .some(({ tag }) => HEADINGS.has(tag));
}
