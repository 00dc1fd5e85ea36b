import type { Passage } from '../../source.ts';
import { commonest, type Line, meetUnspaced, SENTENCE_END } from './line.ts';

const LIST_ITEM = /^(?:[•◦▪■●○・※☐☑]|[-–*] |\(?\d{1,2}[.)] )/;
/** A full stop with more to come. A short word before it may be an abbreviation. */
const BETWEEN_SENTENCES = /(?<=[\p{Ll}\d)]{4}[.!?]) (?=\p{Lu})|(?<=[。！？])(?=[^」）])/u;
/** In font sizes. */
const NARROWEST_COLUMN = 14;

/** Joins printed lines back into paragraphs. A sentence that runs over a page belongs to the page where it starts. */
export function reflow(pages: Line[][], { acrossPages = true } = {}): Passage[] {
  const lines = pages.flat();
  const pageOf = pages.flatMap((page, index) => page.map(() => index + 1));
  const leading = commonest(lines, (line, index) => {
    const drop = ((lines[index - 1]?.height ?? 0) - line.height) / line.size;
    return drop > 0.8 && drop < 2.6 ? Math.round(drop * 10) / 10 : Number.NaN;
  });
  const words = wholeWords(lines);

  const passages: Passage[] = [];
  let open: { text: string; place: { page: number } } | undefined;
  lines.forEach((line, index) => {
    const page = pageOf[index] ?? 0;
    const next = lines[index + 1];
    const isLast =
      !next ||
      (pageOf[index + 1] !== page &&
        (!acrossPages || pageOf[index + 1] !== page + 1 || endsWithPage(pages[page - 1] ?? [], next))) ||
      endsParagraph(line, next, lines[index - 1], leading);
    let text = isLast ? line.text : runOn(line.text, next.text, words);
    const cut = open && open.place.page !== page ? BETWEEN_SENTENCES.exec(text) : null;
    if (open && cut) {
      open.text += text.slice(0, cut.index);
      text = text.slice(cut.index).trimStart();
      open = undefined;
    }
    if (!open) {
      open = { text: '', place: { page } };
      passages.push(open);
    }
    open.text += text;
    if (isLast) open = undefined;
  });
  return passages;
}

/** The words that stand inside a line, and so aren't halves of broken ones. */
function wholeWords(lines: Line[]): Set<string> {
  const words = new Set<string>();
  for (const { text } of lines)
    for (const word of text
      .toLowerCase()
      .match(/[\p{L}-]+/gu)
      ?.slice(1, -1) ?? [])
      words.add(word);
  return words;
}

/** A sentence that runs over a page fills its last line, or else goes on in lower case. */
function endsWithPage(page: Line[], next: Line): boolean {
  const last = page.at(-1);
  if (!last || SENTENCE_END.test(last.text)) return true;
  const widest = Math.max(last.size * NARROWEST_COLUMN, ...page.slice(-4).map(widthOf));
  return widthOf(last) < widest * 0.75 && !/^\p{Ll}/u.test(next.text);
}

function widthOf(line?: Line): number {
  return line ? line.end - line.start : 0;
}

function endsParagraph(line: Line, next: Line, previous: Line | undefined, leading: number): boolean {
  if (Math.abs(line.size - next.size) > line.size * 0.12 || LIST_ITEM.test(next.text)) return true;
  if (areTableRows(line, next)) return true;
  const drop = (line.height - next.height) / line.size;
  const fullness = widthOf(line) / Math.max(widthOf(previous), widthOf(next));
  const isUnfinished = !SENTENCE_END.test(line.text);
  // An exponent or a formula pushes two lines of a sentence a little apart.
  const slack = isUnfinished && fullness > 0.9 && widthOf(line) > line.size * 20 ? 1.6 : 1.25;
  if (drop > Math.max(leading, 1) * slack) return true;
  if (isUnfinished) return fullness < 0.6 && !/^\p{Ll}/u.test(next.text);
  const isIndented = drop > 0 && next.start - line.start > line.size * 0.8;
  return isIndented || fullness < 0.85 || drop > 2;
}

/** A table's blanks stand under each other, as the wide spaces of justified prose don't. A tight one's rows end in figures. */
function areTableRows(line: Line, next: Line): boolean {
  if (/^\p{Ll}/u.test(next.text)) return false;
  const isUnder = ([start, end]: [number, number]): boolean =>
    line.gaps?.some((gap) => Math.min(gap[1], end) - Math.max(gap[0], start) > line.size * 0.7) ?? false;
  if (next.gaps && next.gaps.filter(isUnder).length > next.gaps.length / 3) return true;
  return [line, next].every(({ text, start, end, size }) => /\d$/.test(text) && end - start < size * 20);
}

/** A line as it reads when its paragraph goes on: with a space, without one, or without its hyphen. */
function runOn(text: string, next: string, words: Set<string>): string {
  if (meetUnspaced(text, next)) return text;
  const head = text
    .slice(-40)
    .match(/([\p{L}\p{N}]+)[-‐\u00ad]$/u)?.[1]
    ?.toLowerCase();
  if (!head) return `${text} `;
  const tail = next.match(/^\p{Ll}+/u)?.[0];
  if (!tail || /\d/.test(head)) return text;
  // The rest of the document tells "well-known" from "infor-mation".
  const isCompound =
    words.has(`${head}-${tail}`) || (!words.has(head + tail) && words.has(head) && words.has(tail));
  return isCompound ? text : text.slice(0, -1);
}
