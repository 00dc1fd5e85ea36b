import { findNumbers } from '../numbers.ts';
import { joinSpans, type Span, spanOf } from '../span.ts';
import type { LanguageRules, Tagged } from './rules.ts';

/** Languages in which a capital inside a sentence marks a name. German gives one to every noun. */
const CAPITALS_MARK_NAMES = new Set(
  'af be bg ca cs da el en es et eu fi fr hr hu hy id is it lt lv ms nb nl no pl pt ro ru sk sl sq sr sv tl tr uk vi'.split(
    ' ',
  ),
);

const CAPITALIZED = /(?<![\p{Lu}\p{Ll}])\p{Ll}{0,2}\p{Lu}[\p{Lu}\p{Ll}\p{M}]{1,60}/gu;

/** Rules that need no dictionary, and are cheap enough for a whole source. */
export function genericRules(language: string): LanguageRules {
  const seesNames = CAPITALS_MARK_NAMES.has(language);

  function tag(text: string): Tagged {
    const words = [...text.matchAll(CAPITALIZED)];
    const names = words
      .filter((word, at) => {
        if (/.\p{Lu}/u.test(word[0])) return true;
        if (!seesNames) return isAmidAnotherScript(text, word.index);
        return !opensSentence(text, word.index) || words[at + 1]?.index === spanOf(word).end + 1;
      })
      .map(spanOf);
    const numbers = findNumbers(text).filter(({ spelled }) => !spelled);
    return {
      entities: [...joinSpans(text, names, /^[ -]$/), ...joinSpans(text, numbers, /^[.,:/–-]$/)].sort(
        byStart,
      ),
      names: names.filter(({ start }) =>
        seesNames ? !opensSentence(text, start) : isAmidAnotherScript(text, start),
      ),
    };
  }

  return { language, seesNames, tag };
}

/** Whether the word at `start` would have a capital even if it were no name. */
export function opensSentence(text: string, start: number): boolean {
  const before = text.slice(Math.max(0, start - 12), start);
  if (/\b(?:Mrs?|Ms|Dr|Prof|St)\. $/.test(before)) return false;
  return /(?:^|[.!?…:\n•|]|\s[-–—*])[^\p{L}\p{N},]*$|(?:\s["'`“‘„«(]|[¿¡])\s?$/u.test(before);
}

function isAmidAnotherScript(text: string, start: number): boolean {
  return /\p{Lo}\p{M}? ?$/u.test(text.slice(Math.max(0, start - 3), start));
}

function byStart(a: Span, b: Span): number {
  return a.start - b.start;
}
