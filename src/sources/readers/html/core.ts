import { childElements, type Element, findAll, lineage } from '../markup.ts';
import { type Furniture, isDeclaredContent, labelWords } from './furniture.ts';
import type { Measures } from './measure.ts';
import { isBox, setOf } from './tags.ts';

const CONTENT_WORDS = setOf('article entry post story content body text main markdown');
const CONTENT_BONUS = 1.5;
const TRUST = { sure: 0.15, likely: 0.5 };

/** The box with the most prose close inside it. Being inside furniture counts against a box, but can't rule it out. */
export function findCore(root: Element, measure: Measures, furniture: Furniture): Element {
  let best = { element: root, score: 0 };

  function visit(element: Element, outerTrust: number): void {
    const suspicion = furniture.get(element);
    const trust = isDeclaredContent(element) ? 1 : Math.min(outerTrust, suspicion ? TRUST[suspicion] : 1);
    const { nearProse, letters, linked } = measure(element);
    if (nearProse > 0 && isBox(element)) {
      const score =
        nearProse * (1 - linked / letters) * trust * (isNamedAsContent(element) ? CONTENT_BONUS : 1);
      if (score > best.score) best = { element, score };
    }
    for (const child of childElements(element)) visit(child, trust);
  }

  visit(root, 1);
  return best.element;
}

function isNamedAsContent(element: Element): boolean {
  return (
    element.tag === 'article' ||
    isDeclaredContent(element) ||
    labelWords(element).some((word) => CONTENT_WORDS.has(word))
  );
}

/** The boxes from the core's template, its own among them: a thread's posts, or the pieces of a split article. */
export function findTwins(root: Element, core: Element, measure: Measures, furniture: Furniture): Element[] {
  const line = lineage(core);
  const model = line.slice(0, 3).find((element) => element.attributes.class?.trim());
  if (!model) return [];
  // `post-body` means the same wherever it stands. `text` or `row` does so only under the same kind of parent.
  const isDistinctive = labelWords(model).filter((word) => CONTENT_WORDS.has(word)).length > 1;
  const kinds = new Set(line.map(kindOf));
  const isTwin = (element: Element): boolean =>
    element.tag === model.tag &&
    element.attributes.class === model.attributes.class &&
    (isDistinctive || kindOf(element.parent ?? root) === kindOf(model.parent ?? root)) &&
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

/** Later classes tend to differ from post to post: `post odd`, `post even`. */
function kindOf({ tag, attributes }: Element): string {
  return `${tag}.${attributes.class?.match(/[^\s\d]+/)?.[0] ?? ''}`;
}
