import { countWords } from './length.ts';
import { cutRunOn } from './run-ons.ts';

const BOUNDARY = /[.!?…؟।]{1,9}["'”’)\]»]{0,3}(?:\[\d{1,3}\]){0,5}(?=\s)|[。！？．]{1,9}[”]?|[「」『』（）]/g;
const ABBREVIATION =
  /(?:^|[^\p{L}\p{N}'’])(?:\p{L}|Mrs?|Ms|Dr|Prof|St|Mt|Jr|Sr|Gen|Gov|Sen|Rep|Rev|Lt|Col|Sgt|Capt|Det|Nr|Fig|vs|al|cf|ca|bzw|approx|Jan|Feb|Aug|Sept?|Oct|Nov|Dec)$/u;
const LIST_MARKER = /^\s{0,20}(?:[-*+•‣◦>]\s|[・●■◆]|\d{1,2}[.)]\s|#{1,6}\s)\s*/;
const SPEAKER = /^([\p{L}\p{N}@][\p{L}\p{M}\p{N}_.'’()-]{0,24}(?: [\p{L}\p{N}_.'’()-]{1,24}){0,3})(?:: |：)/u;
const FULL_LINE_WORDS = 8;
const LONGEST_QUOTATION = 200;

/** A text's sentences in order, each on one line. Headings, list items and rows count as sentences. */
export function splitSentences(text: string): string[] {
  return splitLines(text).flatMap(splitLine);
}

/** Paragraphs, headings and list items, with lines that were only wrapped joined again. */
export function splitLines(text: string): string[] {
  const lines: string[][] = [];
  let before = '';
  for (const raw of text.split('\n')) {
    const line = raw.replace(/\s+/g, ' ').trim();
    if (line && isWrapped(before, line))
      lines.at(-1)?.push(/^[\u3000-\u9fff]/.test(line) ? line : ` ${line}`);
    else if (line) lines.push([line]);
    before = line;
  }
  return lines.map((pieces) => pieces.join(''));
}

export function withoutListMarker(line: string): string {
  return line.replace(LIST_MARKER, '');
}

/** The name before the colon in a line such as `Aiko Mori: Shipped.` */
export function speakerOf(line: string): string | undefined {
  return SPEAKER.exec(line)?.[1];
}

export function endsSentence(text: string): boolean {
  return /[.!?…؟।。！？．]["'”’)\]»」』）]{0,3}(?:\[\d{1,3}\]){0,5}$/.test(text.slice(-30));
}

export function splitLine(line: string): string[] {
  const sentences: string[] = [];
  let start = 0;
  let quotedUntil = 0;
  for (const { 0: mark, index } of line.matchAll(BOUNDARY)) {
    const end = index + mark.length;
    const bracket = '「『（」』）'.indexOf(mark);
    if (bracket >= 0 && bracket < 3) {
      const closing = line.slice(end, end + LONGEST_QUOTATION).indexOf('」』）'.charAt(bracket));
      quotedUntil = Math.max(quotedUntil, end + closing);
    }
    const before = line.slice(Math.max(start, index - 12), index);
    if (bracket >= 0 || index < quotedUntil || goesOn(before, mark, line.slice(end, end + 3))) continue;
    sentences.push(line.slice(start, end).trim());
    start = end;
  }
  sentences.push(line.slice(start).trim());
  return sentences.filter(Boolean).flatMap((sentence) => cutRunOn(sentence, endsSentence(sentence)));
}

function goesOn(before: string, mark: string, after: string): boolean {
  if (mark === '．') return /^\p{N}/u.test(after);
  if (mark !== '.') return /^ \p{Ll}/u.test(after) && /[^!?]/.test(mark);
  // "1." opens a list item, and in German it is an ordinal: "am 3. Mai".
  if (/(?:^|\b(?:[Aa]m|vom|zum|den|der|dem|im|bis) )\d{1,2}$/.test(before)) return true;
  if (/\b(?:etc|Inc|Corp|Co|Ltd|No|[ap]\.m)$/.test(before)) return !/^ \p{Lu}/u.test(after);
  return ABBREVIATION.test(before);
}

function isWrapped(before: string, line: string): boolean {
  if (!before || before.length > 200 || LIST_MARKER.test(line) || speakerOf(line)) return false;
  if (/^#|[:;{}|]$/.test(before) || endsSentence(before)) return false;
  return countWords(before) >= FULL_LINE_WORDS;
}
