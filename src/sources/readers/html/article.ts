import { type Element, lineage, removeAll } from '../markup.ts';
import { removeClutter } from './clutter.ts';
import { findTwins } from './core.ts';
import type { Layout } from './layout.ts';
import { measurePage } from './measure.ts';
import { findFaq, findLead, widen } from './widen.ts';

/** Finds the element that holds the text around a page's core, and clears it of everything else. */
export function isolateArticle(layout: Layout): { element: Element; prose: number } {
  const { root, core, furniture, aboveTitle, measure: before } = layout;
  const parts = [core, ...findTwins(layout, core)];
  const kept = new Set(parts.flatMap(lineage));

  const isMisnamed = (element: Element): boolean =>
    furniture.get(element) === 'likely' &&
    before(element).prose > before(core).prose / 2 &&
    lineage(element).includes(core);
  removeAll(root, (element) => furniture.has(element) && !kept.has(element) && !isMisnamed(element));

  const measure = measurePage(root);
  const article = widen(commonAncestor(parts), measure, aboveTitle);
  removeClutter(article, measure, kept);
  const lead = findLead(article, aboveTitle, measure);
  if (lead) article.children.unshift({ tag: 'div', attributes: {}, children: [lead] });
  const faq = findFaq(article, measure);
  if (faq) article.children.push(faq);
  return { element: article, prose: measure(article).prose };
}

function commonAncestor(elements: Element[]): Element {
  return elements.reduce((common, element) => {
    const line = new Set(lineage(element));
    return lineage(common).find((outer) => line.has(outer)) ?? common;
  });
}
