import { childElements, type Element, findAll, lineage } from '../markup.ts';
import { isNamed } from './labels.ts';
import type { Measures } from './measure.ts';
import { HEADINGS, setOf } from './tags.ts';

/** How much prose the surroundings must add, as a share of what has been found, to be taken in on that ground alone. */
const WORTH_WIDENING = 0.4;
const PARAGRAPH_PROSE = 60;
const FAQ_WORDS = setOf('faq faqs');
const LEAD_WORDS = setOf('lead lede summary intro abstract standfirst takeaways');

/**
 * Takes in the surroundings where they go on with the same text, or where they add much more prose than links
 * and still lie within the box that has the title.
 */
export function widen(start: Element, measure: Measures, aboveTitle: Set<Element>): Element {
  let article = start;
  let inner = start;
  for (const outer of lineage(start).slice(1)) {
    const found = measure(article);
    const { prose, linked } = measure(outer);
    const gain = prose - found.prose - (linked - found.linked);
    const isWorthIt = gain > found.prose * WORTH_WIDENING && !aboveTitle.has(inner);
    const adjoins = measure(inner).prose === found.prose;
    if (isWorthIt || (adjoins && goesOnIn(outer, inner, measure))) article = outer;
    inner = outer;
  }
  return article;
}

/** Whether `outer` also holds another section like `inner`, or a paragraph like those inside it. */
function goesOnIn(outer: Element, inner: Element, measure: Measures): boolean {
  const styleOf = ({ tag, attributes }: Element): string => `${tag}.${attributes.class ?? ''}`;
  const sectionStyle = startsWithHeading(inner) ? styleOf(inner) : undefined;
  const paragraphStyles = new Set(
    childElements(inner)
      .filter(({ tag, attributes }) => tag === 'p' || attributes.class)
      .map(styleOf),
  );
  return childElements(outer).some((sibling) => {
    if (sibling === inner) return false;
    const { prose, letters, linked } = measure(sibling);
    if (styleOf(sibling) === sectionStyle && startsWithHeading(sibling)) return letters > linked * 2;
    return prose > PARAGRAPH_PROSE && paragraphStyles.has(styleOf(sibling));
  });
}

function startsWithHeading(element: Element): boolean {
  return childElements(element)
    .slice(0, 3)
    .some(({ tag }) => HEADINGS.has(tag));
}

/** An opening paragraph that is set apart from the body, beside the title. */
export function findLead(article: Element, aboveTitle: Set<Element>, measure: Measures): Element | undefined {
  const line = lineage(article);
  const frame = line.find((outer) => aboveTitle.has(outer));
  if (!frame || frame === article) return undefined;
  const isLead = (element: Element): boolean =>
    measure(element).prose > PARAGRAPH_PROSE * 2 && !line.includes(element) && isNamed(element, LEAD_WORDS);
  const [first] = findAll(frame, (element) => element === article || isLead(element));
  return first === article ? undefined : first;
}

/** Questions and answers that stand beside the body, in the nearest box that has more to say. */
export function findFaq(article: Element, measure: Measures): Element | undefined {
  const line = lineage(article);
  const frame = line.find((outer) => measure(outer).prose > measure(article).prose);
  const isCandidate = (element: Element): boolean =>
    measure(element).prose > PARAGRAPH_PROSE * 2 && isNamed(element, FAQ_WORDS) && !line.includes(element);
  return frame && findAll(frame, isCandidate).find((faq) => !lineage(faq).includes(article));
}
