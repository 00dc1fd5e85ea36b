import { countWords } from '../../../text/length.ts';
import { type Element, findAll, lineage, shortTextOf } from '../markup.ts';
import type { Layout } from './layout.ts';
import { isBlock, setOf } from './tags.ts';
import { isHidden } from './visibility.ts';
import { PAYWALL_NOTICE } from './wall-notices.ts';
import { sentencesOf } from './walls.ts';

/** In characters. A longer paragraph that has a notice's words is talking about paywalls. */
const LONGEST_NOTICE = 300;
/** In words: the offer and the buttons that follow a notice. */
const LONGEST_OFFER = 80;
/** Sites say this over whole articles too. */
const INVITATION = /^already a/i;
const ELSEWHERE = setOf('a nav aside footer header');

/** Whether a paywall's notice is on show after the start of the text, in a box that won't be read with it. */
export function showsPaywall({ root, core }: Layout): boolean {
  const order = findAll(root, (element) => element === core || isBlock(element));
  return order.slice(order.indexOf(core)).some((block) => {
    if (block.children.some((child) => typeof child !== 'string' && isBlock(child))) return false;
    const text = shortTextOf(block, LONGEST_NOTICE) ?? '';
    if (!isNotice(text) || INVITATION.test(text)) return false;
    const around = new Set(lineage(core));
    const isElsewhere = (outer: Element): boolean => ELSEWHERE.has(outer.tag) || isHidden(outer);
    return !lineage(block).some((outer) => !around.has(outer) && isElsewhere(outer));
  });
}

/** An article without a paywall's notices, and whether it stops at one. If it goes on, it was sent whole. */
export function cutAtPaywall(
  article: string[],
  showsNotice: boolean,
): { paragraphs: string[]; isCut: boolean } {
  const first = article.findIndex(isNotice);
  if (first < 0) return { paragraphs: article, isCut: showsNotice };
  const end = article.findIndex(
    (text, index) =>
      index >= article.length - 20 &&
      isNotice(text) &&
      countWords(article.slice(index + 1).join(' ')) <= LONGEST_OFFER,
  );
  const paragraphs = article.slice(0, end < 0 ? undefined : end).filter((text) => !isNotice(text));
  return { paragraphs, isCut: end >= 0 };
}

function isNotice(text: string): boolean {
  return (
    text.length <= LONGEST_NOTICE &&
    /subscri|member|read|continue|unlock|limit|free|会員|有料|購読|残り|続き/i.test(text) &&
    sentencesOf([text]).some((sentence) => PAYWALL_NOTICE.test(sentence))
  );
}
