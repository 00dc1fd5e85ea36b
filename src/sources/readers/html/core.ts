import { type Element, findAll, lineage } from '../markup.ts';
import type { Furniture } from './furniture.ts';
import { isDeclaredContent, isNamedAsContent, kindOf, templateOf } from './labels.ts';
import type { Measures } from './measure.ts';
import { isBox } from './tags.ts';

const CONTENT_BONUS = 1.5;
const TRUST = { sure: 0.15, likely: 0.5 };

/** What is known about a page's boxes and their text. */
export interface Survey {
  root: Element;
  furniture: Furniture;
  /** Without what is surely furniture. */
  measure: Measures;
}

/** The box with the most prose close inside it. Being inside furniture counts against a box, but can't rule it out. */
export function findCore(
  { root, measure, furniture }: Survey,
  isCandidate: (box: Element) => boolean = () => true,
): Element {
  let best = { element: root, score: 0 };

  function visit(element: Element, outerTrust: number): void {
    const suspicion = furniture.get(element);
    const trust = isDeclaredContent(element) ? 1 : Math.min(outerTrust, suspicion ? TRUST[suspicion] : 1);
    const { nearProse, letters, linked } = measure(element);
    if (nearProse > 0 && isBox(element) && isCandidate(element)) {
      const score =
        nearProse * (1 - linked / letters) * trust * (isNamedAsContent(element) ? CONTENT_BONUS : 1);
      if (score > best.score) best = { element, score };
    }
    for (const child of element.children) if (typeof child !== 'string') visit(child, trust);
  }

  visit(root, 1);
  return best.element;
}

/** The boxes from the core's template, its own among them: the pieces of a split article. */
export function findTwins({ root, measure, furniture }: Survey, core: Element): Element[] {
  const line = lineage(core);
  const model = line.slice(0, 3).find((element) => element.attributes.class?.trim());
  if (!model) return [];
  const template = templateOf(model);
  const kinds = new Set(line.map(kindOf));
  const isTwin = (element: Element): boolean =>
    element.attributes.class === model.attributes.class &&
    templateOf(element) === template &&
    measure(element).letters > measure(element).linked * 2 &&
    lineage(element).every((outer) => !furniture.has(outer) || kinds.has(kindOf(outer)));
  const twins = new Set(findAll(root, isTwin));
  // A class that also comes nested in itself, as in a grid, says nothing about the content.
  return lineage(model)
    .slice(1)
    .some((outer) => twins.has(outer))
    ? []
    : [...twins];
}
