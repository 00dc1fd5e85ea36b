import type { Element } from '../markup.ts';
import { isDataRow } from './plain-text.ts';
import { HEADINGS, isBlock, isBox } from './tags.ts';

/** Amounts of text inside an element, in letters. */
export interface Measure {
  letters: number;
  linked: number;
  /** Letters in runs that are long enough, and have few enough links, to be sentences. */
  prose: number;
  /** Like `prose`, but each box between the element and a run halves that run's share. */
  nearProse: number;
}

export type Measures = (element: Element) => Measure;

/** Text that flows together: a paragraph, a list item, a table's row. */
interface Run {
  letters: number;
  linked: number;
  isRow: boolean;
}

/** A run's first letters don't count as prose, so that many labels never add up to a paragraph. */
const LABEL_LETTERS = 20;

const nothing = (): Measure => ({ letters: 0, linked: 0, prose: 0, nearProse: 0 });

/** Measures every element in one pass. One that is set apart adds nothing to its ancestors. */
export function measurePage(root: Element, isApart: (element: Element) => boolean = () => false): Measures {
  const measures = new Map<Element, Measure>();

  function visit(element: Element, outerRun: Run, inLink: boolean, isSetApart = false): Measure {
    const own = nothing();
    const startsRun = isSetApart || (isBlock(element) && !outerRun.isRow);
    const run = startsRun ? { letters: 0, linked: 0, isRow: isDataRow(element) } : outerRun;
    const isLink = inLink || leadsAway(element);

    for (const child of element.children) {
      if (typeof child === 'string') {
        const letters = countLetters(child);
        const linked = isLink ? letters : 0;
        own.letters += letters;
        own.linked += linked;
        run.letters += letters;
        run.linked += linked;
      } else {
        const isChildApart = isApart(child);
        const part = visit(child, run, isLink, isChildApart);
        if (!isChildApart) include(own, part, isBox(child) ? 0.5 : 1);
      }
    }
    if (startsRun && !HEADINGS.has(element.tag)) {
      own.prose += proseIn(run);
      own.nearProse += proseIn(run);
    }
    if (own.letters > 0) measures.set(element, own);
    return own;
  }

  visit(root, { letters: 0, linked: 0, isRow: false }, false);
  return (element) => measures.get(element) ?? nothing();
}

/** Documentation links its headings to themselves and the names in its code to their definitions. Both are text. */
function leadsAway(element: Element): boolean {
  const { tag, attributes, parent, children } = element;
  if (tag !== 'a' || attributes.href === undefined || !parent) return false;
  if (attributes.href.includes('#') && HEADINGS.has(parent.tag)) return false;
  return !isCode(parent) && !children.some(isCode);
}

function isCode(node: Element | string): boolean {
  return typeof node !== 'string' && (node.tag === 'pre' || node.tag === 'code');
}

function include(total: Measure, part: Measure, nearness: number): void {
  total.letters += part.letters;
  total.linked += part.linked;
  total.prose += part.prose;
  total.nearProse += part.nearProse * nearness;
}

function proseIn({ letters, linked }: Run): number {
  return linked > letters * 0.7 ? 0 : Math.max(0, letters - linked - LABEL_LETTERS);
}

/** A Japanese, Chinese or Korean character says about as much as two letters. */
export function countLetters(text: string): number {
  let letters = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code > 0x3000) letters += 2;
    else if (code > 0x20 && code !== 0xa0 && code !== 0x3000) letters++;
  }
  return letters;
}
