import { commonest, type Line, meetUnspaced } from './lines.ts';

const SENTENCE_END = /[.!?:。！？]["'”’)）」]?$/;
const LIST_ITEM = /^(?:[•◦▪■●○・※]|[-–*] |\(?\d{1,2}[.)] )/;

/** Joins printed lines back into paragraphs, across columns and pages. */
export function reflow(lines: Line[]): string {
  const leading = commonest(lines, (line, index) => {
    const drop = ((lines[index - 1]?.height ?? 0) - line.height) / line.size;
    return drop > 0.8 && drop < 2.6 ? Math.round(drop * 10) / 10 : Number.NaN;
  });
  const words = new Set(
    lines.flatMap(
      ({ text }) =>
        text
          .toLowerCase()
          .match(/[\p{L}-]+/gu)
          ?.slice(1, -1) ?? [],
    ),
  );

  return lines
    .map((line, index) => {
      const text = line.text.trim();
      const next = lines[index + 1];
      if (!next) return text;
      if (endsParagraph(line, next, lines[index - 1], leading)) return `${text}\n\n`;
      return runOn(text, next.text.trim(), words);
    })
    .join('');
}

function endsParagraph(line: Line, next: Line, previous: Line | undefined, leading: number): boolean {
  if (Math.abs(line.size - next.size) > line.size * 0.12 || LIST_ITEM.test(next.text)) return true;
  const drop = (line.height - next.height) / line.size;
  if (drop > Math.max(leading, 1) * 1.25) return true;

  const widthOf = (other?: Line): number => (other ? other.end - other.start : 0);
  const fullness = widthOf(line) / Math.max(widthOf(previous), widthOf(next));
  if (!SENTENCE_END.test(line.text.trim())) return fullness < 0.6 && !/^\p{Ll}/u.test(next.text);
  const isIndented = drop > 0 && next.start - line.start > line.size * 0.8;
  return isIndented || fullness < 0.85;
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
