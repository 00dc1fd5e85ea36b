import { joinSpans, overlaps, type Span, textOfSpan } from './span.ts';
import { isContent, keyOf } from './terms.ts';

const LATIN = String.raw`[\p{sc=Latin}\p{Nd}]`;
const KATAKANA = String.raw`[\p{sc=Katakana}ー]`;

/** Where an entity's first or last characters match `edge`, it takes in what matches `beyond` on that side. */
type Growth = [edge: RegExp, beyond: RegExp];

const pattern = (source: string): RegExp => new RegExp(source, 'u');

const LEFTWARDS: Growth[] = [
  [pattern(`^${LATIN}`), pattern(`(?:${LATIN}{1,20}\\.?)$`)],
  // The first word of "Chain of Density", which a tagger doubts where it opens a sentence.
  [/^\p{Lu}/u, /(?<!\p{L})\p{Lu}\p{Ll}{1,20} of $/u],
  [pattern(`^${KATAKANA}`), pattern(`${KATAKANA}{1,20}$`)],
  [/^\p{Nd}/u, /[約第\p{Sc}]$/u],
];

const RIGHTWARDS: Growth[] = [
  [
    pattern(`${LATIN}$`),
    pattern(String.raw`^(?:${LATIN}|\.(?=[a-z\d])|-(?=[\p{Lu}\d])|[%％⁰¹²³⁴-⁹⁻]){1,20}`),
  ],
  [/(?:^| )\p{Ll}+$/u, /^-\p{Ll}{1,20}/u],
  [/\p{Lu}\p{L}*$/u, /^ v?\d{1,3}(?:\.\d{1,4}){1,3}(?![\d%]| ?(?:per|[mb]illion))/u],
  [pattern(`${KATAKANA}$`), pattern(`^${KATAKANA}{1,20}`)],
  // The end of a compound, such as the 署 of 新宿署.
  [/^\P{Nd}*\p{sc=Han}$/u, /^\p{sc=Han}{1,2}(?!\p{sc=Han})/u],
];

/** What can stand between two parts of one name: "Lt. Col. Francona", "Nuri al-Maliki", "Roe v. Wade". */
const GLUE = /^(?:[ ./-]|\. |['’]s | (?:of|v\.?|al-|el-) ?)$/;
const AMOUNT =
  /(?:\d|^(?:[a-z]+teen|[a-z]+ty|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)|illion)$/i;
const YEAR_OR_DATE = /^(?:19|20)\d\d$|\p{Lu}.*\d|\p{Sc}/u;
/** A unit, or a plural that is being counted. */
const COUNTED =
  /^ (?:per ?cent\b|[ap]\.m\.|people\b|children\b|yen\b|(?:[kcm]?m|[km]?g|ms|[ap]m|[kKMGT](?:B|Hz|Wh?))\b|\p{Ll}{2,20}s\b)/u;
/** Counted as entities, as in the paper, but nothing that a reader would look for. */
const VAGUE =
  /^(?:(?:a |the |last |next |this )?(?:few|couple|several|half|one|two|first|second|third|hundreds?|thousands?|dozens?|today|day|week|month|year) ?)+$|^\p{Lo}$/iu;

/**
 * Widens a tagger's entities to what a reader takes for one thing, such as "GPT-4" and "62 percent", and drops the
 * vague ones. `phrases` are the writer's own ideas of where some of them start and end.
 */
export function wholeEntities(text: string, entities: Span[], phrases: Span[]): Span[] {
  const widened = entities
    .map((entity) => withUnit(text, grow(text, entity)))
    .filter((entity) => !VAGUE.test(textOfSpan(text, entity)));
  const declared = phrases.filter((phrase) => widened.some((entity) => overlaps(entity, phrase)));
  const spans = joinSpans(text, [...widened, ...declared]);
  const bridges = spans.flatMap((span, at) => {
    const gap = { start: span.end, end: spans[at + 1]?.start ?? span.end };
    return isOneName(text, span, gap) ? [gap] : [];
  });
  return joinSpans(text, [...spans, ...bridges]);
}

function grow(text: string, { start, end }: Span): Span {
  const entity = text.slice(start, end);
  const reach = (growths: Growth[], side: string): number =>
    Math.max(
      ...growths.map(([edge, beyond]) => (edge.test(entity) ? (beyond.exec(side)?.[0].length ?? 0) : 0)),
    );
  return {
    start: start - reach(LEFTWARDS, text.slice(Math.max(0, start - 30), start)),
    end: end + reach(RIGHTWARDS, text.slice(end, end + 30)),
  };
}

function withUnit(text: string, span: Span): Span {
  const entity = textOfSpan(text, span);
  const isAmount = AMOUNT.test(entity) && !YEAR_OR_DATE.test(entity);
  const counted = isAmount ? COUNTED.exec(text.slice(span.end, span.end + 30))?.[0] : undefined;
  return counted && isContent(keyOf(counted.trim())) ? { ...span, end: span.end + counted.length } : span;
}

function isOneName(text: string, first: Span, gap: Span): boolean {
  const [name, glue] = [textOfSpan(text, first), textOfSpan(text, gap)];
  if (!/^\p{Lu}/u.test(name) || !/\p{Lu}/u.test(text.charAt(gap.end)) || !GLUE.test(glue)) return false;
  // A full stop ends the sentence unless it follows a title.
  return glue !== '. ' || /\b(?:Lt|Col|Gen|Gov|Sen|Rep|Sgt|Capt|Rev)$/.test(name);
}
