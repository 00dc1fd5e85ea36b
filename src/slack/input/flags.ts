import { Failure } from '../../failure.ts';
import { type Options, parseLanguage, parseStep, parseWords } from '../../options.ts';
import { hasFewWords } from './few-words.ts';
import { maskMarkup } from './markup.ts';

// Keyboards turn `--` into an en or em dash, and Japanese ones into a long-vowel mark, which also ends words.
const DASH = String.raw`(?<![\w/–—―−‐-])(--|[–—―−‐]{1,2}|(?<![\p{L}\p{N}])(?:ー{1,2}|-))`;
const VALUE = String.raw`(?:=|\s{1,9})([\w.-]{0,20}\w|\p{L}{1,10}語)`;
const TAIL = '(?![\\w-])(?:[`,.。、で]{1,3}(?=\\s|$))?';
const FLAG = new RegExp(`\`?${DASH}(?:(step|lang|words)(?:${VALUE})?|private)${TAIL}`, 'giu');
// One dash before any other word is punctuation, as is `--` before a capital: a signature.
const MISTYPED = new RegExp(
  `${DASH}(?:(?<=--)[a-z][a-z-]{0,20}|(?:[Pp]riv|PRIV|lang)[A-Za-z]{0,6})(?![\\w-])`,
  'u',
);

/** In characters: room for “summarize this” before the options of a long text. */
const LEAD = 24;

type Flag = RegExpExecArray;

function toOptions([, , name, value = '']: Flag): Options {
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

/** In prose a dash comes before ordinary words, as in “—words fail me”. Only `--` makes a bad value an error. */
function isOption(flag: Flag): boolean {
  try {
    return flag[1] === '--' || Boolean(toOptions(flag));
  } catch {
    return false;
  }
}

const endOf = (flag: Flag): number => flag.index + flag[0].length;

function without(text: string, flags: Flag[]): string {
  const starts = [0, ...flags.map(endOf)];
  return starts
    .map((start, index) => text.slice(start, flags[index]?.index))
    .join('')
    .trim();
}

/** In a long text, only the flags at either end are options. Others belong to the text. */
function atEdges(text: string, flags: Flag[]): Flag[] {
  const between = (from?: Flag, to?: Flag): string => text.slice(from ? endOf(from) : 0, to?.index).trim();
  const first = flags.findIndex(
    (flag, index) => between(flags[index - 1], flag).length > (index === 0 ? LEAD : 0),
  );
  const last = flags.findLastIndex((flag, index) => between(flag, flags[index + 1]) !== '');
  return flags.filter((_, index) => first < 0 || index < first || index > last);
}

const toHalfWidth = (text: string): string =>
  text.replace(/[！-～]/g, (character) => character.normalize('NFKC'));

/** Takes the flags out of what a person typed. Throws a `Failure` for one that is wrong. */
export function takeFlags(markup: string): { options: Options; rest: string } {
  // Character for character the same length as the markup, so that positions carry over.
  const searched = toHalfWidth(maskMarkup(markup));
  const found = [...searched.matchAll(FLAG)];
  const short = hasFewWords(without(markup, found));
  const flags = short ? found : atEdges(searched, found.filter(isOption));
  const options: Options = Object.assign({}, ...flags.map(toOptions));

  // A mistyped --private must not end up as a public card.
  const left = without(searched, flags);
  const mistyped = MISTYPED.exec(short ? left : `${/^\S*/.exec(left)} ${/\S*$/.exec(left.slice(-LEAD))}`);
  if (mistyped) throw new Failure('unknown_option', { option: mistyped[0] });
  return { options, rest: without(markup, flags) };
}
