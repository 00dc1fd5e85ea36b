import { childElements, type Element, findAll, lineage, removeAll } from '../markup.ts';
import { removeClutter } from './clutter.ts';
import { findCore, findTwins } from './core.ts';
import { findFurniture } from './furniture.ts';
import { type Measures, measurePage } from './measure.ts';
import { HEADINGS } from './tags.ts';
import { labelPosts } from './thread.ts';

/** How much prose the surroundings must add, as a share of what has been found, to be taken in on that ground alone. */
const WORTH_WIDENING = 0.4;
const PARAGRAPH_PROSE = 60;

/** Finds the element that holds a page's text, and clears it of everything else. */
export function isolateArticle(root: Element): Element {
  const furniture = findFurniture(root);
  const before = measurePage(root, (element) => furniture.get(element) === 'sure');
  const core = findCore(root, before, furniture);
  const twins = findTwins(root, core, before, furniture);
  const isThread = labelPosts(twins);
  const parts = [core, ...twins];
  const kept = new Set(parts.flatMap(lineage));

  const isMisnamed = (element: Element): boolean =>
    furniture.get(element) === 'likely' &&
    before(element).prose > before(core).prose / 2 &&
    lineage(element).includes(core);
  removeAll(root, (element) => furniture.has(element) && !kept.has(element) && !isMisnamed(element));

  // The post that opens a thread may have a template of its own. It stands between the title and the replies.
  const opening = isThread ? findAll(root, ({ tag }) => tag === 'h1').slice(-1) : [];
  const measure = measurePage(root);
  const article = widen(commonAncestor([...parts, ...opening]), measure);
  removeClutter(article, measure, kept);
  return article;
}

function commonAncestor(elements: Element[]): Element {
  return elements.reduce((common, element) => {
    const line = new Set(lineage(element));
    return lineage(common).find((outer) => line.has(outer)) ?? common;
  });
}

/** Takes in the surroundings where they go on with the same text, or add much more prose than links. */
function widen(start: Element, measure: Measures): Element {
  let article = start;
  let inner = start;
  for (const outer of lineage(start).slice(1)) {
    const found = measure(article);
    const { prose, linked } = measure(outer);
    const gain = prose - found.prose - (linked - found.linked);
    const adjoins = measure(inner).prose === found.prose;
    const goesOn = (sibling: Element): boolean => sibling !== inner && continues(sibling, inner, measure);
    if (
      gain > found.prose * WORTH_WIDENING ||
      (adjoins && prose > found.prose && childElements(outer).some(goesOn))
    )
      article = outer;
    inner = outer;
  }
  return article;
}

/** Whether `sibling` is another section like `inner`, or a paragraph like those inside it. */
function continues(sibling: Element, inner: Element, measure: Measures): boolean {
  if (measure(sibling).prose < PARAGRAPH_PROSE) return false;
  const isLike = (other: Element): boolean =>
    other.tag === sibling.tag && other.attributes.class === sibling.attributes.class;
  if (isLike(inner) && startsWithHeading(inner) && startsWithHeading(sibling)) return true;
  const canBeParagraph = sibling.tag === 'p' || sibling.attributes.class !== undefined;
  return canBeParagraph && childElements(inner).some(isLike);
}

function startsWithHeading(element: Element): boolean {
  return childElements(element)
    .slice(0, 3)
    .some(({ tag }) => HEADINGS.has(tag));
}
