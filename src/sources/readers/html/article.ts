import { type Element, findAll, lineage, removeAll } from '../markup.ts';
import { removeClutter } from './clutter.ts';
import { findCore, findTwins } from './core.ts';
import type { Furniture } from './furniture.ts';
import { measurePage } from './measure.ts';
import { isReply, labelPosts } from './thread.ts';
import { findLead, widen } from './widen.ts';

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

function commonAncestor(elements: Element[]): Element {
  return elements.reduce((common, element) => {
    const line = new Set(lineage(element));
    return lineage(common).find((outer) => line.has(outer)) ?? common;
  });
}
