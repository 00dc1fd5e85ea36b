import { indexNames, isNameKnown, type KnownNames } from './known-names.ts';
import { indexNumbers, type KnownNumbers, unknownNumbers } from './known-numbers.ts';
import { genericRules } from './languages/generic.ts';
import type { Tagged } from './languages/rules.ts';
import { joinSpans, overlaps, type Span, spanOf, textOfSpan } from './span.ts';

/** What a source gives a summary the right to say. */
export interface Evidence {
  language: string;
  names: KnownNames;
  numbers: KnownNumbers;
}

/** `times` are when the source's messages were sent, as `2027-03-05 14:30`. */
export function gatherEvidence(text: string, language: string, times: string[] = []): Evidence {
  return { language, names: indexNames(text, language, times), numbers: indexNumbers(text, language, times) };
}

/** Whether a summary's names can be checked without a model, and not only its numbers. */
export function checksNames(language: string, sourceLanguage: string): boolean {
  return language === sourceLanguage && (language === 'ja' || genericRules(language).seesNames);
}

/** The names and numbers in a summary that the source lacks, as the summary spells them. */
export function findUnsupported(
  summary: string,
  language: string,
  tagged: Tagged,
  evidence: Evidence,
): string[] {
  const names = tagged.names.filter((span) => {
    const name = textOfSpan(summary, span);
    const entity = textOfSpan(summary, tagged.entities.find((other) => overlaps(other, span)) ?? span);
    return canCheck(name, language, evidence) && !isNameKnown(name, entity, evidence.names);
  });
  // The numerals of 赤十字 and 九州 count nothing.
  const counting = tagged.entities.filter((entity) => !tagged.names.some((name) => overlaps(name, entity)));
  const numbers = unknownNumbers(
    summary,
    language,
    language === 'ja' ? counting : tagged.entities,
    evidence.numbers,
  );
  const spans = joinSpans(
    summary,
    [...names.map((span) => wholeWord(summary, span)), ...numbers],
    /^[ ・-]$/,
  );
  return [...new Set(spans.map((span) => textOfSpan(summary, span)))];
}

/** The dictionary cuts a katakana name that it lacks into pieces that it has. */
function wholeWord(summary: string, span: Span): Span {
  const runs = [...summary.matchAll(/[\p{sc=Katakana}ー]+/gu)].map(spanOf);
  return runs.find(({ start, end }) => start <= span.start && span.end <= end) ?? span;
}

/** Translation respells names, except those that a language with another script leaves in Latin letters. */
function canCheck(name: string, language: string, evidence: Evidence): boolean {
  if (language === evidence.language) return true;
  const isLeftAsItWas = /^\p{sc=Latin}/u.test(name) && new Intl.Locale(language).maximize().script !== 'Latn';
  return isLeftAsItWas && evidence.names.isLatin;
}
