import { distance } from 'fastest-levenshtein';
import { Failure } from '../../failure.ts';
import { type Options, parseFocus, parseLanguage, parseStep, parseWords } from '../../options.ts';
import type { Span } from '../../text/span.ts';
import { MASK } from '../markup.ts';

export interface Flag extends Span {
  /** A known option, however it was spelt, or else the flag as it was typed. */
  name: string;
  value: string;
}

// Keyboards turn `--` into an en or em dash, and Japanese ones into a long-vowel mark, which also ends words.
const DASH = String.raw`(?<![/–—―−‐-])(?<dash>-{2,3}|[–—―−‐]{1,2}-?|ーー|(?<![\p{L}\p{N}])[ー-])`;
const NAME = '(?<gap> ?)(?<name>[a-z][a-z-]{0,20}|プライベート|非公開)';
const FLAG = new RegExp(`\`?${DASH}${NAME}`, 'giu');
const CLOSING = /^(?:=(?:true|yes|on|1))?[`,.。、で]{0,3}/i;
const VALUE =
  /^(?:[=:] ?|\s{1,9}|(?=\d))([\p{sc=Latin}\p{sc=Cyrillic}\w.-]{0,20}[\p{sc=Latin}\p{sc=Cyrillic}\w]|\p{L}{1,10}語|中文|한국어)/u;
const QUOTED = /^[=:]?\s{0,9}(?:["“”]([^"“”]{0,300})["“”]|'([^']{0,300})'|「([^」]{0,300})」)/d;
const UNQUOTED = new RegExp(
  String.raw`^[=:\s]\s{0,9}([^\n${MASK}]{1,120}?)(?=\s*(?:$|[\n${MASK}]|\s(?:--|[–—])\w))|^[=:\s]\s{0,9}(\S{1,40})`,
  'd',
);

const NAMES = new Map(
  Object.entries({
    step: 'step',
    lang: 'lang',
    language: 'lang',
    words: 'words',
    word: 'words',
    focus: 'focus',
  }),
);

/** After “—private”, any other lower-case word makes it an adjective, as in “—private equity”. */
const NO_NOUN =
  'please|pls|plz|thanks?|thx|and|or|but|the|an?|this|that|it|i|we|you|can|could|if|in|for|to|with|on|as|so|only|too|just|summ\\w+|tl|focus|https?';
const NOUN_FOLLOWS = new RegExp(`^ (?!(?:${NO_NOUN})\\b)[a-z]`);

function meansPrivate(name: string): boolean {
  return /^(?:priv(?:$|at)|プライベート|非公開)/.test(name) || distance(name, 'private') <= 2;
}

function readValue(name: string, masked: string, markup: string): { value: string; length: number } {
  if (name !== 'focus') {
    const [found = '', value = ''] = VALUE.exec(masked) ?? [];
    return { value, length: found.length };
  }
  const found = QUOTED.exec(masked) ?? UNQUOTED.exec(masked);
  const [start = 0, end = 0] = found?.indices?.slice(1).find(Boolean) ?? [];
  return { value: markup.slice(start, end).trim(), length: found?.[0].length ?? 0 };
}

/** Everything in a message that could be an option. Whether it is one depends on where it stands. */
export function findFlags(masked: string, markup: string): Flag[] {
  const flags: Flag[] = [];
  for (const { 0: typed, index: start, groups = {} } of masked.matchAll(FLAG)) {
    if (start < (flags.at(-1)?.end ?? 0)) continue;
    const { dash = '', gap = '', name: spelt = '' } = groups;
    const isDeliberate = dash.startsWith('--');
    const after = start + typed.length;
    const ahead = (text: string, from = after): string => text.slice(from, from + 400);
    const add = (name: string, value = '', length = 0): void => {
      const closing = CLOSING.exec(ahead(masked, after + length))?.[0] ?? '';
      flags.push({ name, value, start, end: after + length + closing.length });
    };

    const name = NAMES.get(spelt.toLowerCase());
    if (meansPrivate(spelt.toLowerCase())) {
      const isListItem = dash === '-' && gap !== '' && !/^\s*(?:$|\n)/.test(ahead(masked));
      if ((isDeliberate && !gap) || !(isListItem || NOUN_FOLLOWS.test(ahead(masked)))) add('private');
    } else if (gap || /\w/.test(masked.charAt(start - 1))) {
      // A dash in prose.
    } else if (name) {
      const { value, length } = readValue(name, ahead(masked), ahead(markup));
      if (isDeliberate || isValid({ name, value })) add(name, value, length);
    } else if ((isDeliberate && /^[a-z]/.test(spelt)) || typed === '-p') add(typed);
  }
  return flags;
}

/** Throws a `Failure` for a flag that is unknown or has a wrong value. */
export function optionOf({ name, value }: Pick<Flag, 'name' | 'value'>): Options {
  switch (name) {
    case 'step':
      return { step: parseStep(value) };
    case 'lang':
      return { language: parseLanguage(value) };
    case 'words':
      return { words: parseWords(value) };
    case 'focus':
      return { focus: parseFocus(value) };
    case 'private':
      return { private: true };
    default:
      throw new Failure('unknown_option', { option: name });
  }
}

/** In prose a dash comes before ordinary words, as in “—words fail me”. Only `--` makes a bad value an error. */
function isValid(flag: Pick<Flag, 'name' | 'value'>): boolean {
  try {
    return Boolean(optionOf(flag));
  } catch {
    return false;
  }
}
