import type { FailureCode } from '../../../phrases/failures.ts';
import { countWords } from '../../../text/length.ts';
import { STRAY_WORDS, TEASER_WORDS, WALLS, type Wall } from './wall-notices.ts';

/** In characters. Nothing longer is a wall, which spares long pages the search. */
const LONGEST_WALL = 6000;
const LONGEST_SENTENCE = 500;
/** Such as "Loading…". */
const SHELL_WORDS = 5;
/** An article may quote a wall's words. */
const QUOTATION = /"[^"]{1,200}"|“[^”]{1,200}”|「[^」]{1,200}」/g;

interface Page {
  /** The paragraphs that would be summarized. */
  article: string[];
  /** The title and every paragraph, furniture included. */
  everything: string[];
  scripts: string[];
  asksForPassword: boolean;
}

/** Names the wall that stands in the article's place, if any: a notice, and too little else to read. */
export function findWall({ article, everything, scripts, asksForPassword }: Page): FailureCode | undefined {
  if (article.join('').length > LONGEST_WALL) return undefined;
  const words = countWords(article.join(' '));
  const inside = sentencesOf(article);
  const anywhere = words < TEASER_WORDS ? sentencesOf(everything) : [];

  const isTheArticle = ({ notice, smallPrint, enoughWords }: Wall): boolean =>
    inside.some((text) => notice.test(text)) &&
    countWords(inside.filter((text) => !notice.test(text) && !smallPrint?.test(text)).join(' ')) <
      enoughWords;
  const coversTheArticle = ({ notice, enoughWords }: Wall): boolean =>
    words < enoughWords && anywhere.some((text) => notice.test(text));

  const wall = WALLS.find(isTheArticle) ?? WALLS.find(coversTheArticle);
  if (wall) return wall.code;
  if (words < STRAY_WORDS && asksForPassword) return 'wall_sign_in';
  if (words < TEASER_WORDS && scripts.some((script) => /"isAccessibleForFree" ?: ?"?false/i.test(script)))
    return 'wall_paywall';
  return words < SHELL_WORDS && scripts.length > 0 ? 'wall_script' : undefined;
}

function sentencesOf(paragraphs: string[]): string[] {
  return paragraphs
    .flatMap((paragraph) => paragraph.replace(QUOTATION, '“”').split(/(?<=[.!?]) |(?<=。)|\n/))
    .map((sentence) => sentence.slice(0, LONGEST_SENTENCE));
}
