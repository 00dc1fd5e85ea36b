import { KANJI_DIGITS, NUMBER_WORDS, SCALES } from './number-words.ts';
import type { Span } from './span.ts';

export interface NumberMention extends Span {
  /** Every value that the spelling can stand for, likeliest first: 5m is five million or five metres. */
  values: number[];
  /** Whether it is written without digits. */
  spelled: boolean;
}

interface Piece extends Span {
  kind: 'digits' | 'word' | 'scale' | 'power';
  text: string;
}

const scaleWords = [...SCALES.keys()].filter((word) => word.length > 2).join('|');
const PIECE = new RegExp(
  [
    String.raw`(?<power>(?:\d{1,9}(?:\.\d{1,9})? ?[×x*·] ?)?\d{1,3}(?:⁻?[⁰¹²³⁴-⁹]{1,2}|\^[-−]?\d{1,2}))`,
    String.raw`(?<digits>\d{1,3}(?:,\d{3}){1,6}(?!\d)(?:\.\d{1,20})?|\d{1,30}(?:\.\d{1,20}){0,5}|[${KANJI_DIGITS}]{1,20})`,
    String.raw`(?<scale>(?<![a-z])(?:${scaleWords})\b|(?<=\d)(?:[kmbt]|[mbt]n)\b|(?<=\d )[mb]n\b|[十百千万萬億亿兆])`,
    String.raw`\b(?:${[...NUMBER_WORDS.keys()].join('|')})\b|两`,
  ].join('|'),
  'gi',
);

/** Finds numbers in digits of any script, English words, kanji and mixtures such as 1.2 million, 3万5千 or 10⁶. */
export function findNumbers(text: string): NumberMention[] {
  const plain = withAsciiDigits(text);
  const groups: Piece[][] = [];
  for (const { 0: found, index, groups: kinds } of plain.matchAll(PIECE)) {
    const kind = (['power', 'digits', 'scale'] as const).find((name) => kinds?.[name]) ?? 'word';
    const piece: Piece = { kind, text: found.toLowerCase(), start: index, end: index + found.length };
    const group = groups.at(-1) ?? [];
    const last = group.at(-1);
    if (
      last &&
      group.length < 20 &&
      continues(last, plain.slice(last.end, index), piece, group[0]?.kind !== 'digits')
    )
      group.push(piece);
    else groups.push([piece]);
  }
  return groups.map((pieces, at) => {
    const span = { start: pieces[0]?.start ?? 0, end: pieces.at(-1)?.end ?? 0 };
    const values = [...readings(pieces), ...sharingScale(plain, pieces, groups[at + 1] ?? [])];
    return { ...span, values, spelled: !/\d/.test(plain.slice(span.start, span.end)) };
  });
}

/** Keeps every offset. In these scripts a digit's value is the last hexadecimal place of its code. */
function withAsciiDigits(text: string): string {
  return text
    .replace(/[０-９₀-₉٠-٩۰-۹๐-๙]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(/[०-९০-৯]/g, (digit) => String((digit.charCodeAt(0) % 16) - 6))
    .replace(/(?<=\d)[，．](?=\d)/g, (mark) => mark.normalize('NFKC'));
}

function continues(last: Piece, gap: string, next: Piece, isSpelled: boolean): boolean {
  if (!/^(?:[ \u00a0-]?| and )$/.test(gap)) return false;
  if (gap === ' and ') return last.text === 'hundred' && next.kind === 'word';
  if (next.kind === 'scale') return true;
  if (last.kind === 'scale')
    return /[a-z]/.test(last.text)
      ? next.kind === 'word' && isSpelled
      : next.kind === 'digits' && gap !== '-';
  return next.kind === 'word' && last.text.endsWith('ty') && pieceValue(next) < 10;
}

function pieceValue({ kind, text }: Piece): number {
  if (kind === 'power') return powerValue(text);
  const digits = text.replace(/[^\d.]/g, (mark) => (mark === ',' ? '' : `${KANJI_DIGITS.indexOf(mark)}`));
  return SCALES.get(text) ?? NUMBER_WORDS.get(text) ?? Number(digits);
}

/** 10⁶, 2^32 or 3 × 10⁻⁴. */
function powerValue(text: string): number {
  const plain = text
    .replace(/[⁻⁰¹²³⁴-⁹]+/, '^$&')
    .normalize('NFKC')
    .replace('−', '-');
  const [exponent = 1, base = 1, factor = 1] = plain
    .split(/[×x*·^]/)
    .map(Number)
    .reverse();
  return Number((factor * base ** exponent).toPrecision(15));
}

/** A version or a dotted date is no quantity: its parts make one code, which the sign keeps apart. */
export function versionCode(digits: string): number | undefined {
  const parts = digits.split('.');
  return parts.length > 2 ? -parts.reduce((code, part) => code * 1000 + Number(part), 0) : undefined;
}

function readings(pieces: Piece[]): number[] {
  const [first, second] = pieces;
  const version = versionCode(first?.text ?? '');
  if (version !== undefined) return [version];
  return first && second && /^[a-z]$/.test(second.text)
    ? [total(pieces), pieceValue(first)]
    : [total(pieces)];
}

/** A scale multiplies everything smaller that stands before it: 1億2千万, two hundred thousand. */
function total(pieces: Piece[]): number {
  const addends: number[] = [];
  pieces.forEach((piece, at) => {
    const value = pieceValue(piece);
    if (piece.kind !== 'scale') {
      addends.push(value);
      return;
    }
    // A plain number is multiplied however large it is: 12000万.
    const multiplied = pieces[at - 1]?.kind === 'scale' ? [] : addends.splice(-1);
    multiplied.push(...addends.splice(addends.findLastIndex((addend) => addend >= value) + 1));
    addends.push((multiplied.length > 0 ? sum(multiplied) : 1) * value);
  });
  return Number(sum(addends).toPrecision(15));
}

/** In "5 to 10 million" the five may be five million. */
function sharingScale(text: string, pieces: Piece[], next: Piece[]): number[] {
  const [last, scale] = [pieces.at(-1), next.at(-1)];
  if (!last || last.kind === 'scale' || scale?.kind !== 'scale') return [];
  const gap = text.slice(last.end, next[0]?.start);
  return /^ ?(?:[-–〜～~]|to|and|or|から) ?\p{Sc}?$/u.test(gap) ? [total([...pieces, scale])] : [];
}

function sum(values: number[]): number {
  return values.reduce((a, b) => a + b, 0);
}
