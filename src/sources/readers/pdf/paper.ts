// The parts of a paper that say nothing about its findings.

import { bodySize, type Line } from '../print/line.ts';
import { REFERENCES_HEADING } from '../references.ts';

const ABSTRACT = /^(?:abstract|a b s t r a c t|概要|要旨|あらまし|抄録)(?:$|[\s.:：—–-])/i;
const INTRODUCTION = /^(?:[1I１][.．]?\s*)?(?:introduction|はじめに|まえがき|序論|緒言)$/i;
const APPENDIX = /^(?:appendi(?:x|ces)\b|supplementa(?:l|ry) |acknowledge?ments?$|付録|謝辞)/i;
const LETTERED_HEADING = /^[A-H](?:\.\d)? \p{Lu}[^.,]{2,60}$/u;
const CITATION = /\b(?:19|20)\d\d[a-z]?\b|\bet al\b|\bdoi\b|\barXiv\b|^\[\d{1,3}\]/;
/** A list of authors can run this many lines without a year. */
const LONGEST_ENTRY = 12;
const VENUE =
  /^(?:(?:Proceedings|Findings) of |\d+(?:st|nd|rd|th) .{0,60}(?:Conference|Workshop|Symposium)|Preprint\b|Permission to make digital|Copyright |© ?\d{4})/;

export function isPaper(pages: Line[][]): boolean {
  const has = (heading: RegExp, lines: Line[]): boolean => lines.some(({ text }) => heading.test(text));
  const lines = pages.flat();
  const hasAbstract = has(ABSTRACT, pages.slice(0, 2).flat());
  const hasReferences = referencesIn(lines).length > 0;
  const hasIntroduction = has(INTRODUCTION, pages.slice(0, 2).flat());
  return Number(hasAbstract) + Number(hasReferences) + Number(hasIntroduction) >= 2;
}

/** Drops lists of references, and the footer on the first page that names the proceedings. Appendices stay. */
export function dropCitations(pages: Line[][]): Line[][] {
  const dropped = new Set([...referencesIn(pages.flat()), ...venueFooter(pages[0] ?? [])]);
  return pages.map((lines) => lines.filter((line) => !dropped.has(line)));
}

function referencesIn(lines: Line[]): Line[] {
  return lines.flatMap((heading, at) => {
    if (heading.text.length > 30 || !REFERENCES_HEADING.test(heading.text.replace(/\s/g, ''))) return [];
    const size = bodySize(lines.slice(at + 1, at + 4));
    let [end, citations] = [at + 1, 0];
    for (let next = at + 1; next < Math.min(lines.length, end + LONGEST_ENTRY); next++) {
      const line = lines[next] as Line;
      if (
        line.size > size * 1.08 ||
        APPENDIX.test(line.text) ||
        (LETTERED_HEADING.test(line.text) && isSetApart(line, lines[next - 1]))
      )
        break;
      if (CITATION.test(line.text)) [end, citations] = [next + 1, citations + 1];
    }
    // The last entry may go on after its year.
    while (
      lines[end]?.size === size &&
      !/[.。．]$/.test(lines[end - 1]?.text ?? '') &&
      !isSetApart(lines[end] as Line, lines[end - 1])
    )
      end++;
    return citations > 1 && citations > (end - at) / 6 ? lines.slice(at, end) : [];
  });
}

function isSetApart(line: Line, previous: Line | undefined): boolean {
  return !previous || Math.abs(previous.height - line.height) > line.size * 1.6;
}

function venueFooter(lines: Line[]): Line[] {
  const size = bodySize(lines);
  const isUnder = (line: Line, first: Line): boolean =>
    line.height <= first.height && line.start < first.end && line.end > first.start;
  return lines.flatMap((first, at) => {
    if (!VENUE.test(first.text) || (first.size >= size && !isSetApart(first, lines[at - 1]))) return [];
    const footer = lines.filter((line) => isUnder(line, first));
    const isSmallPrint = footer.every((line) => line.size < size || /^\d+$/.test(line.text));
    if (footer.length > (isSmallPrint ? 12 : 2) || footer.length > lines.length / 2) return [];
    // The page's number in the proceedings is printed just above.
    const isFolio = (line: Line): boolean =>
      /^\d{1,5}$/.test(line.text) && Math.abs(line.height - first.height) < size * 3;
    return [...footer, ...lines.filter(isFolio)];
  });
}
