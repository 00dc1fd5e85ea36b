import { childElements, type Element, textOf } from '../markup.ts';
import type { Measures } from './measure.ts';
import { HEADINGS } from './tags.ts';

const MIN_IN_A_ROW = 3;
const SHORTEST_HEADLINE = 20;
const LONGEST_TEASER = 450;
/** A forum's post is headed by a link to itself, or to its author. */
const NOT_A_STORY = /#|\b(?:members?|users?|profile)\b/;
const CUT_OFF = /(?:\.\.\.|…)\]?\s*$/;

/** The children that advertise other articles: several alike, each a linked headline and a few lines. */
export function teasersIn(parent: Element, measure: Measures): Element[] {
  if (parent.children.length < MIN_IN_A_ROW) return [];
  const teasers = childElements(parent).filter((item) => {
    const { letters, linked } = measure(item);
    if (letters > LONGEST_TEASER || linked < SHORTEST_HEADLINE || item.tag === 'p' || HEADINGS.has(item.tag))
      return false;
    return hasLinkedHeading(item, measure) || CUT_OFF.test(textOf(item));
  });
  return teasers.length >= MIN_IN_A_ROW ? teasers : [];
}

export function hasLinkedHeading(element: Element, measure: Measures): boolean {
  const { letters, linked } = measure(element);
  if (linked < SHORTEST_HEADLINE) return false;
  if (HEADINGS.has(element.tag))
    return linked === letters && !NOT_A_STORY.test(childElements(element)[0]?.attributes.href ?? '');
  return childElements(element).some((child) => hasLinkedHeading(child, measure));
}
