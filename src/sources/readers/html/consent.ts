import { type Element, findAll, lineage, shortTextOf, textOf } from '../markup.ts';
import { isDeclaredContent, isNamed } from './labels.ts';
import { isBlock, setOf } from './tags.ts';
import { CONSENT_NOTICE } from './wall-notices.ts';

const NAMES = setOf('cookie cookies consent gdpr cmp cookiebanner cookieconsent cookiebar');
/** A recipe's box may be named after cookies too, but doesn't talk of these. */
const SUBJECT =
  /\b(?:accept|consent|privacy|preferences|uses? cookies)\b|同意|プライバシー|クッキーを[使利]用|cookie ?を/i;
const AGREE = /^(?:i )?(?:accept|agree|allow|ok\b|got it)|同意|許可/i;
/** How many boxes may lie between a notice's words and the box that also has its buttons. */
const REACH = 4;

/** The boxes that ask for consent to cookies. However much they say, they are never what a page is about. */
export function findConsentNotices(root: Element): Set<Element> {
  const holdsPage = new Set(
    findAll(
      root,
      (element) =>
        element.tag === 'body' ||
        element.tag === 'h1' ||
        element.tag === 'article' ||
        isDeclaredContent(element),
    ).flatMap(lineage),
  );
  const notices = new Set<Element>();

  const searched = new Set<Element>();

  function addBannerAround(words: Element): void {
    const boxes = lineage(words)
      .slice(0, REACH)
      .filter((box) => !holdsPage.has(box) && !searched.has(box));
    for (const box of boxes) searched.add(box);
    const banner = boxes.find(hasAgreeButton);
    if (banner) notices.add(banner);
  }

  function visit(element: Element): void {
    if (!holdsPage.has(element) && isBlock(element) && isNamed(element, NAMES)) {
      if (SUBJECT.test(textOf(element))) notices.add(element);
      return;
    }
    for (const child of element.children) {
      if (typeof child !== 'string') visit(child);
      else if (isNotice(child)) addBannerAround(element);
    }
  }

  visit(root);
  return notices;
}

function isNotice(text: string): boolean {
  const start = text.trimStart().slice(0, 200);
  return /cookie|クッキー|privacy/i.test(start) && CONSENT_NOTICE.test(start);
}

function hasAgreeButton(box: Element): boolean {
  const agrees = (element: Element): boolean =>
    /^(?:a|button)$/.test(element.tag) && AGREE.test(shortTextOf(element, 40) ?? '');
  return box.parent !== undefined && findAll(box, agrees).length > 0;
}
