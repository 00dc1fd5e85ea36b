import type { FailureCode } from '../../../phrases/failures.ts';
import { countWords } from '../../../text/length.ts';
import type { Declarations } from './declarations.ts';
import type { Layout } from './layout.ts';
import { paragraphsOf } from './plain-text.ts';
import { SIGN_IN_TITLE, STRAY_WORDS, TEASER_WORDS, WALLS, type Wall } from './wall-notices.ts';

/** In characters. Nothing longer is a wall, which spares long pages the search. */
const LONGEST_WALL = 6000;
/** In letters, and well over `TEASER_WORDS`. */
const LONGEST_TEASER = 1500;
const LONGEST_SENTENCE = 500;
/** Such as "Loading…". */
const SHELL_WORDS = 5;
/** An article may quote a wall's words. */
const QUOTATION = /"[^"]{1,200}"|“[^”]{1,200}”|「[^」]{1,200}」/g;

interface Page {
  /** The paragraphs that would be summarized. */
  article: string[];
  /** Every paragraph, furniture included. */
  everything: string[];
  title?: string;
  declared: Declarations;
}

/** All that a page says, unless it has so much prose in one place that no notice could make it a wall. */
export function textToSearchForWalls({ root, core, consentNotices, measure }: Layout): string[] {
  return measure(core).prose > LONGEST_TEASER
    ? []
    : [root, ...consentNotices].flatMap((box) => paragraphsOf(box));
}

/** Names the wall that stands in the article's place, if any: a notice, and too little else to read. */
export function findWall({ article, everything, title = '', declared }: Page): FailureCode | undefined {
  const { titles, isPaid, hasScripts, asksForPassword } = declared;
  if (article.join('').length > LONGEST_WALL) return undefined;
  const words = countWords(article.join(' '));
  const inside = sentencesOf(article);
  const anywhere = words < TEASER_WORDS ? sentencesOf([...titles, ...everything]) : [];

  const isTheArticle = ({ notice, smallPrint, enoughWords }: Wall): boolean =>
    inside.some((text) => notice.test(text)) &&
    countWords(inside.filter((text) => !notice.test(text) && !smallPrint?.test(text)).join(' ')) <
      enoughWords;
  const coversTheArticle = ({ notice, enoughWords }: Wall): boolean =>
    words < enoughWords && anywhere.some((text) => notice.test(text));

  const wall = WALLS.find(isTheArticle) ?? WALLS.find(coversTheArticle);
  if (wall) return wall.code;
  const isSignInPage = [title, ...titles, ...article.slice(0, 1)].some((text) =>
    SIGN_IN_TITLE.test(text.trim()),
  );
  if (asksForPassword && words < (isSignInPage ? TEASER_WORDS : STRAY_WORDS)) return 'wall_sign_in';
  if (words < TEASER_WORDS && isPaid) return 'wall_paywall';
  return words < SHELL_WORDS && hasScripts ? 'wall_script' : undefined;
}

export function sentencesOf(paragraphs: string[]): string[] {
  return paragraphs
    .flatMap((paragraph) => paragraph.replace(QUOTATION, '“”').split(/(?<=[.!?]) |(?<=。)|\n/))
    .map((sentence) => sentence.slice(0, LONGEST_SENTENCE));
}
