import { Failure } from '../../failure.ts';
import { findLanguage, type Options, parseLanguage, parseStep, parseWords } from '../../options.ts';
import { hasFewWords, wordsAround } from './few-words.ts';

// Keyboards turn `--` into an en or em dash, and Japanese ones into a long-vowel mark or a full-width hyphen.
const DASH = '(--|[-–—―−－ー‐]{1,2})';
const VALUE = '(?:[=＝]|\\s{1,9})([^\\s<]+)';
const FLAG = new RegExp(`(?<![^\\s>])${DASH}(?:(step|lang|words)(?:${VALUE})?|private)(?![^\\s<])`, 'giu');
// One dash before any other word is punctuation, as is `--` before a capital: a signature.
const UNKNOWN_FLAG = /(?:^|\s)(--[a-z][a-z-]{0,20}|[–—](?:pri|ste|lan|wor)[a-z]{0,6})(?=[\s=]|$)/;
const NAMED_LANGUAGE = /\bin ([a-z]{4,20})\b|(日本語|英語|中国語|韓国語|[ァ-ー]{2,10}語)で/gi;

function toOptions([, , name, value = '']: RegExpExecArray): Options {
  switch (name?.toLowerCase()) {
    case 'step':
      return { step: parseStep(value) };
    case 'lang':
      return { language: parseLanguage(value) };
    case 'words':
      return { words: parseWords(value) };
    default:
      return { private: true };
  }
}

const endOf = (flag: RegExpExecArray): number => flag.index + flag[0].length;

function without(markup: string, flags: RegExpExecArray[]): string {
  const starts = [0, ...flags.map(endOf)];
  return starts
    .map((start, index) => markup.slice(start, flags[index]?.index))
    .join('')
    .trim();
}

/** In a long text, options stand at either end, or end a short first line. Others belong to the text. */
function atEdges(markup: string, flags: RegExpExecArray[]): RegExpExecArray[] {
  const isBlank = (from: RegExpExecArray | undefined, to: RegExpExecArray | undefined): boolean =>
    markup.slice(from ? endOf(from) : 0, to?.index).trim() === '';
  const first = flags.findIndex((flag, index) => !isBlank(flags[index - 1], flag));
  const last = flags.findLastIndex((flag, index) => !isBlank(flag, flags[index + 1]));
  const lineEnd = markup.indexOf('\n');
  const firstLine = markup.slice(0, Math.max(0, lineEnd));
  const onFirstLine = flags.filter((flag) => endOf(flag) <= lineEnd);
  const heading =
    hasFewWords(firstLine) && onFirstLine.some((flag) => firstLine.slice(endOf(flag)).trim() === '')
      ? onFirstLine
      : [];
  return flags.filter((flag, index) => first < 0 || index < first || index > last || heading.includes(flag));
}

/** In prose a dash comes before ordinary words, as in “—words fail me”. Only `--` makes a bad value an error. */
function isOption(flag: RegExpExecArray): boolean {
  try {
    return flag[1] === '--' || Boolean(toOptions(flag));
  } catch {
    return false;
  }
}

/** Takes the options out of what a person typed. Throws a `Failure` for one that is wrong. */
export function takeOptions(markup: string): { options: Options; rest: string } {
  const found = [...markup.matchAll(FLAG)];
  const short = hasFewWords(without(markup, found));
  const flags = short ? found : atEdges(markup, found.filter(isOption));
  const options: Options = Object.assign({}, ...flags.map(toOptions));
  const rest = without(markup, flags);

  // A mistyped --private must not end up as a public card.
  const words = short
    ? wordsAround(rest)
    : `${rest.match(/^--\S*/)?.[0] ?? ''} ${rest.slice(-30).match(/\s--\S*$/)?.[0] ?? ''}`;
  const unknown = UNKNOWN_FLAG.exec(words)?.[1];
  if (unknown) throw new Failure('unknown_option', { option: unknown });

  for (const [, english, japanese] of words.matchAll(NAMED_LANGUAGE)) {
    const language = findLanguage(english ?? japanese ?? '');
    if (language) options.language ??= language;
  }
  return { options, rest };
}
