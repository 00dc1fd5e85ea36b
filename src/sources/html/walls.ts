import type { FailureCode } from '../../phrases/failures.ts';
import { countWords } from '../../text/length.ts';
import { TEASER_WORDS, WALLS, type Wall } from './wall-notices.ts';

/** In characters. Nothing longer is a wall, which spares long pages the search. */
const LONGEST_WALL = 8000;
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
}

/** Names the wall that stands in the article's place, if any: a notice, and too little else to read. */
export function findWall({ article, everything, scripts }: Page): FailureCode | undefined {
  if (article.join('').length > LONGEST_WALL) return undefined;
  const words = countWords(article.join(' '));

  const isTheArticle = ({ notice, smallPrint, enoughWords }: Wall): boolean =>
    article.some((text) => says(text, notice)) &&
    countWords(article.filter((text) => !says(text, notice) && !smallPrint?.test(text)).join(' ')) <
      enoughWords;
  const coversTheArticle = ({ notice, enoughWords }: Wall): boolean =>
    words < enoughWords && everything.some((text) => says(text, notice));

  const wall = WALLS.find(isTheArticle) ?? WALLS.find(coversTheArticle);
  if (wall) return wall.code;
  if (words < TEASER_WORDS && scripts.some((script) => /"isAccessibleForFree" ?: ?"?false/i.test(script)))
    return 'wall_paywall';
  return words < SHELL_WORDS && scripts.length > 0 ? 'wall_script' : undefined;
}

function says(paragraph: string, notice: RegExp): boolean {
  return notice.test(paragraph.slice(0, LONGEST_WALL).replace(QUOTATION, ''));
}
