import { SPACELESS } from './length.ts';
import { type Span, textOfSpan } from './span.ts';

const LETTER = String.raw`(?:(?![${SPACELESS}])[\p{L}\p{M}\p{N}])`;
const TOKEN = new RegExp(
  [
    `([${SPACELESS}]{1,500})`,
    String.raw`(?:\p{L}\.){2,9}(?!$)|(?:Mrs?|Ms|Dr|St|Jr)\.`,
    String.raw`n['’]t\b|['’](?:s|re|ve|ll|d|m)\b`,
    String.raw`(?:(?!n['’]t\b)${LETTER}|(?<=${LETTER})(?:[-./]|['’](?!(?:s|re|ve|ll|d|m)\b))(?=${LETTER})|(?<=\d)[,:](?=\d)|£(?=\d)){1,200}`,
    String.raw`\.{3}|--|\S`,
  ].join('|'),
  'gu',
);

const segmenter = new Intl.Segmenter('und', { granularity: 'word' });

/**
 * Splits as NLTK does, since the paper's density is per NLTK token: punctuation and clitics are tokens, and
 * hyphenated words and numbers stay whole. Text without spaces is split into dictionary words.
 */
export function tokenize(text: string): string[] {
  return [...text.matchAll(TOKEN)].flatMap(([token, spaceless]) =>
    spaceless ? segmentWords(spaceless).map((span) => textOfSpan(spaceless, span)) : token,
  );
}

/** Words, spaces and marks by Unicode's rules and dictionaries. For short texts: it is quadratic on Node 20. */
export function segmentWords(text: string): Span[] {
  return Array.from(segmenter.segment(text), ({ index, segment }) => ({
    start: index,
    end: index + segment.length,
  }));
}
