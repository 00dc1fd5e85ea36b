import { type Element, findAll, removeAll, shortTextOf } from '../markup.ts';
import { REFERENCES_HEADING } from '../references.ts';
import { isNamed } from './labels.ts';
import { HEADINGS, isBlock, setOf } from './tags.ts';

const NAMES = setOf('references bibliography biblist reflist');
const ABSTRACT = /^(?:abstract|要旨|抄録)[:.]?$/i;

/** A page that doesn't declare itself a paper may still be laid out as one. */
export function hasPaperHeadings(root: Element): boolean {
  const headings = findAll(root, ({ tag }) => HEADINGS.has(tag));
  return (
    headings.some(isReferencesHeading) &&
    headings.some((heading) => ABSTRACT.test(shortTextOf(heading, 30) ?? ''))
  );
}

/** Removes a paper's list of references, whose names and years would pass for its own. */
export function removeReferences(root: Element): void {
  const lists = new Set(findAll(root, isReferenceList));
  const parents = new Set(findAll(root, isReferencesHeading).map(({ parent }) => parent ?? root));
  for (const parent of parents) {
    let heading: string | undefined;
    parent.children = parent.children.filter((child) => {
      if (typeof child === 'string') return !heading;
      // The list runs to the next heading of its rank, such as an appendix's.
      if (heading && HEADINGS.has(child.tag) && child.tag <= heading) heading = undefined;
      if (isReferencesHeading(child)) heading = child.tag;
      return !heading;
    });
  }
  removeAll(root, (element) => lists.has(element));
}

function isReferencesHeading(element: Element): boolean {
  return HEADINGS.has(element.tag) && REFERENCES_HEADING.test(shortTextOf(element, 30) ?? '');
}

function isReferenceList(element: Element): boolean {
  const { role, class: classes = '' } = element.attributes;
  const isNamedSo = role === 'doc-bibliography' || classes.includes('ref-list') || isNamed(element, NAMES);
  return isNamedSo && isBlock(element) && findAll(element, ({ tag }) => tag === 'h1').length === 0;
}
