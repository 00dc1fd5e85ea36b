import { countWords } from '../../text/length.ts';
import type { Span } from '../../text/span.ts';
import { hasFewWords, maskMarkup } from '../markup.ts';
import { isFocus, isOnlyTalk, isRequest, requestAtEnd, requestAtStart, runsIntoText } from './clauses.ts';
import { type Flag, findFlags } from './flags.ts';
import { asksForPrivacy, hintsAtEdge, isPrivacyPlea } from './privacy.ts';
import { hasWords } from './wording.ts';

/** A message, as what is said to the bot and what is given to it. Both are markup. */
export interface Split {
  /** The person's words to the bot, less their flags. */
  said: string;
  flags: Flag[];
  /** A text long enough to be summarized, or nothing. */
  given: string;
  /** Whether privacy is asked for among the given words, where nothing else is taken as a request. */
  mayBePrivate: boolean;
}

/** A sentence, a line, or what leads up to a colon; or else a flag. */
interface Clause extends Span {
  words: string;
  flag?: Flag;
  /** Whether a line break or a colon parts it from the next. */
  endsLine: boolean;
}

const CLAUSE_END = /\n|(?<![.!?])[.!?]+(?=\s|$|\P{ASCII})|。|:(?![\d/])/gu;
/** How many clauses a request may stand behind: “Hi! I got this from legal. Can you summarize it?” */
const REACH = 4;
/** A mere hint at privacy must be nearer, since texts are full of them. */
const HINT_REACH = 2;
/** Words between a flag and the edge of a text, as in “hey look --step 2 …”. */
const ASIDE_WORDS = 4;

function clausesOf(masked: string, flags: Flag[]): Clause[] {
  const clauses: Clause[] = [];
  const add = (start: number, end: number): void => {
    const words = masked.slice(start, end);
    const endsLine = /[\n:]/.test(words.slice(-1));
    const last = clauses.at(-1);
    if (hasWords(words)) clauses.push({ start, end, words, endsLine });
    else if (last && !/[^\s.,:;!?。、]/.test(words))
      Object.assign(last, { end, endsLine: last.endsLine || endsLine });
  };
  let from = 0;
  for (const flag of [...flags, undefined]) {
    const offset = from;
    for (const { 0: mark, index } of masked.slice(from, flag?.start).matchAll(CLAUSE_END)) {
      add(from, offset + index + mark.length);
      from = offset + index + mark.length;
    }
    add(from, flag?.start ?? masked.length);
    if (flag) clauses.push({ start: flag.start, end: flag.end, words: '', flag, endsLine: false });
    from = flag?.end ?? from;
  }
  return clauses;
}

/** How many clauses at one end of a message are said to the bot. They are listed from that end inwards. */
function countSaid(clauses: Clause[], atStart: boolean): number {
  let count = 0;
  for (const [index, { words, flag, endsLine }] of clauses.entries()) {
    if (index >= count + REACH) break;
    const skipped = clauses
      .slice(count, index)
      .map((clause) => clause.words)
      .join(' ');
    const isSaid = (): boolean => {
      // An unknown flag among other words is the text's own, as in a command that it quotes.
      if (flag) return countWords(skipped) <= (flag.name.includes('-') ? 0 : ASIDE_WORDS);
      if (index > count) return atStart && endsLine && hasFewWords(skipped) && isRequest(words, false);
      if (isOnlyTalk(words) || (isFocus(words) && (count > 0 || !atStart))) return true;
      if (atStart && isPrivacyPlea(words) && requestAtStart(words) === 0) return true;
      const standsAlone = !atStart || words.endsWith(':') || clauses[index + 1]?.flag || !runsIntoText(words);
      return Boolean(standsAlone) && isRequest(words, atStart);
    };
    if (isSaid()) count = index + 1;
  }
  return count;
}

/** The markup between two positions, with a line break for each flag. */
function withoutFlags(markup: string, flags: Flag[], from: number, to: number): string {
  const inside = flags.filter(({ start, end }) => start >= from && end <= to);
  const starts = [from, ...inside.map(({ end }) => end)];
  return starts.map((start, index) => markup.slice(start, inside[index]?.start ?? to)).join('\n');
}

/** Splits a message. A short one is all said; a long one is given, but for the talk at its two ends. */
export function splitMessage(markup: string): Split {
  const masked = maskMarkup(markup);
  const flags = findFlags(masked, markup);
  const allSaid = {
    said: withoutFlags(markup, flags, 0, markup.length).trim(),
    flags,
    given: '',
    mayBePrivate: false,
  };
  if (hasFewWords(allSaid.said)) return allSaid;

  const clauses = clausesOf(masked, flags);
  const head = countSaid(clauses, true);
  const body = clauses.slice(head, clauses.length - countSaid(clauses.slice(head).reverse(), false));
  const [first, last] = [body[0], body.at(-1)];
  if (!first || !last) return allSaid;

  // A request may also share a clause with the text.
  const [runIn, runOut] = [requestAtStart(first.words), requestAtEnd(last.words)];
  const start = runIn ? first.start + runIn : (clauses[head - 1]?.end ?? 0);
  const end = runOut
    ? last.start + last.words.length - runOut
    : (clauses[head + body.length]?.start ?? markup.length);
  return {
    said: [withoutFlags(markup, flags, 0, start), withoutFlags(markup, flags, end, markup.length)]
      .join('\n')
      .trim(),
    flags: flags.filter((flag) => flag.end <= start || flag.start >= end),
    given: markup
      .slice(start, end)
      .replace(runIn ? /^[\s,、)–—-]+/ : /^/, '')
      .trim(),
    mayBePrivate: body.some(({ words, flag }, index) => {
      const depth = Math.min(index, body.length - 1 - index);
      return (
        flag?.name === 'private' ||
        asksForPrivacy(words, depth < REACH) ||
        (depth < HINT_REACH && hintsAtEdge(words))
      );
    }),
  };
}
