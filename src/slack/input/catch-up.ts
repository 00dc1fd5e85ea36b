import { Failure } from '../../failure.ts';
import type { Options } from '../../options.ts';
import { findPeriod } from '../../recap/period.ts';
import { type Subject, UNKNOWN_CHANNEL } from '../../store/job.ts';
import { type Span, textOfSpan } from '../../text/span.ts';
import { idsIn, linksIn, maskMarkup } from '../markup.ts';
import type { Split } from './split.ts';
import { wishesOf } from './wishes.ts';
import { hasRole, phrasesIn, type Role } from './wording.ts';

/** As Slack links it, or as it was typed if Slack doesn't know it or the person can't see it. */
const CHANNEL =
  /(?:\b(?:in|on|of|from|for) )?(?:<#\w+(?:\|[^<>]*)?>|(?<![\w&])[#＃](?!\d+\b)[\p{L}\p{N}_-]{1,80})(?: ?[のでを])?/giu;
/** Words that add nothing to a request for a catch-up. */
const IDLE =
  /\b(?:(?:in )?here|everything|anything(?!(?: \w+)? happen)(?: new| important)?|messages|activity|what(?:'s| is| has been|'s been) (?:new|going on|happening)|(?:while |since )?i(?: was|'ve been| have been) (?:away|out|gone|off|sick|on (?:leave|holiday|vacation))|since (?:the )?last (?:time|catch-?up)|since my last catch-?up|lately|recently|quickly)\b|(?:前回|この前)(?:から|以降)の?|最近の|(?:(?:休み|休暇|不在|出張)(?:中|の間)|(?:休んで|離れて|外して)い?た間|いない間)[にの]?|(?<=あった)の?か|ここ[でのを]|ざっくり|の?(?:様子|動き|流れ|出来事|やり[と取]り|会話|投稿|内容)[をのは]?/gi;
const ASKS_FOR_NEWS =
  /^\W*(?:what(?:'s| is) new|anything new)\b|^\W*recap(?:,? (?:please|pls|plz))?\W*$|^\W*最近のまとめ|の流れを?教えて/i;
/** Words that are left over name a subject, unless they stand where a period would or sound like one. */
const BARE_COMMAND = /^\W*catch-?up\b(?!\s+(?:on|with|about)\b)/i;
const SOUNDS_TIMELY = /\b(?:since|until|last|past|ago)\b|から|以降|以来|まで/i;
const ABSENCE = /\b(?:back|off|out|away|gone|sick|pto|leave|holiday|vacation|travel\w*)\b|休|不在|出張|離れ/i;
const NOT_THE_ABSENCE =
  /\b(?:back (?:today|this morning|from)|today|tomorrow|tonight|next \w+|after)\b|(?:今日|本日|明日|来週)(?:から|まで)?/gi;
const DEADLINE = /\b(?:before|ahead of|for) (?:my|our) [^,.!?\n]*/i;

/** With a period, it asks as much about a card's source as about a channel. */
const WHAT_HAPPENED = /happened|あった/i;

/** In characters. */
const LONGEST_REQUEST = 500;

const ASKING: Role[] = ['catchUp', 'summarize', 'condense', 'channel'];
const WISHING: Role[] = ['focus', 'language', 'length', 'step', 'shorter', 'longer'];

const cutOut = (text: string, { start, end }: Span): string => `${text.slice(0, start)}\n${text.slice(end)}`;

/** The period that some words name, if they do, and what is said beside it. */
function takePeriod(words: string): { period?: string; said: string } {
  const span = findPeriod(maskMarkup(words));
  return span ? { period: textOfSpan(words, span), said: cutOut(words, span) } : { said: words };
}

/** “Morning!” names no period. */
function withoutGreetings(said: string): string {
  const greetings = phrasesIn(maskMarkup(said)).filter(({ role }) => role === 'greeting');
  return greetings.reduceRight(cutOut, said);
}

/** How long someone says that they were away, as in “back today after a week off”. */
function absenceIn(clause: string): string {
  if (!ABSENCE.test(clause)) return '';
  return takePeriod(clause.replace(NOT_THE_ABSENCE, ' ')).period ?? '';
}

/**
 * “Catch me up, I have a meeting at 9” names no period and no subject, and taking either from it would hide most of
 * the channel. So beside a request, a clause counts only if it adds a wish, or says how long they were away.
 */
function withoutAsides(said: string): string {
  const clauses = said
    .split(/(?<=[,.!?] |[、。！？])(?!\d{4})/)
    .map((text) => ({ text, phrases: phrasesIn(maskMarkup(text)) }));
  if (BARE_COMMAND.test(said) || !clauses.some(({ phrases }) => hasRole(phrases, ...ASKING))) return said;
  return clauses
    .map(({ text, phrases }) => {
      const counts =
        hasRole(phrases, ...ASKING, ...WISHING) ||
        /^since\b/i.test(text) ||
        (!hasRole(phrases, 'polite') && periodAlone(text) !== undefined);
      return counts ? text.replace(DEADLINE, '') : `${absenceIn(text)}\n`;
    })
    .join('');
}

/** The period, if a few words name one and nothing else, as in “what about yesterday?” */
export function periodAlone(words: string): string | undefined {
  const { period, said } = takePeriod(words);
  if (period === undefined) return undefined;
  const { rest } = wishesOf({ said: said.replace(IDLE, ' '), flags: [], given: '', mayBePrivate: false });
  return rest ? undefined : period;
}

/**
 * The catch-up that a few words ask for, if they do. In a thread they must name a channel, since “catch me up”
 * there means the thread. Throws a `Failure` if they ask for one wrongly.
 */
export function catchUpIn(
  split: Split,
  { threadTs, isDm }: { threadTs?: string; isDm?: boolean },
): { subject: Subject; options: Options } | undefined {
  if (split.given || split.said.length > LONGEST_REQUEST || linksIn(split.said).length > 0) return undefined;
  const channels = [...new Set(split.said.match(CHANNEL) ?? [])];
  const unplaced = withoutAsides(withoutGreetings(split.said).replace(CHANNEL, '\n'));
  const { period, said } = takePeriod(unplaced);
  const {
    options,
    says,
    rest: stray,
  } = wishesOf({ ...split, said: said.replaceAll('’', "'").replace(IDLE, ' ') });

  const namesChannel = channels.length > 0 || says('channel');
  const asks = says('catchUp') || ASKS_FOR_NEWS.test(maskMarkup(split.said));
  const asksForSummary = says('summarize', 'condense');
  const isPlain = !stray || says('focus');
  // In a DM, “what happened to the budget?”, “on Monday?” and “focus on March” are about the last card.
  const asksAboutTime = period !== undefined && /[?？]/.test(said) && (!asks || WHAT_HAPPENED.test(said));
  const isAboutCard = isDm && !namesChannel && (Boolean(stray) || says('focus') || asksAboutTime);
  const isPeriodAlone = period !== undefined && isPlain && !says('thanks');
  const isMeant = threadTs
    ? (namesChannel && (asks || asksForSummary || (isDm && isPlain))) ||
      (isDm && isPeriodAlone && !isAboutCard)
    : !isAboutCard && (asks || isPeriodAlone || (namesChannel && (asksForSummary || isPlain)));
  if (!isMeant || says('earlierFile', 'earlierPost')) return undefined;

  if (channels.length > 1) throw new Failure('which_channel');
  // An unlinked name is refused later, just as a channel that the asker isn't in is, so that the two look alike.
  const channel = channels[0] && (idsIn(channels[0], 'channel')[0] ?? UNKNOWN_CHANNEL);
  if (stray && !says('focus') && (BARE_COMMAND.test(said) || SOUNDS_TIMELY.test(stray)))
    throw new Failure('bad_period', { period: [period, stray].join(' ').trim().slice(0, 100) });
  return { subject: { kind: 'channel', channel, period }, options: { ...options, private: true } };
}
