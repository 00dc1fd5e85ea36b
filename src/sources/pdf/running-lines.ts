import type { Line } from './lines.ts';

const MIN_REPEATS = 3;
/** How many lines deep a header or footer can be. */
const DEPTH = 3;
/** In font sizes, between baselines. */
const SET_APART = 1.8;

/** Drops running headers, footers and page numbers: lines that stand apart at a page's edge and come back on others. */
export function dropRunningLines(pages: Line[][]): Line[][] {
  const edges = pages.flatMap(edgeLines);
  const repeats = new Map<string, number>();
  for (const line of edges) repeats.set(patternOf(line), (repeats.get(patternOf(line)) ?? 0) + 1);
  const needed = Math.min(MIN_REPEATS, Math.max(2, pages.length));
  const running = new Set(edges.filter((line) => (repeats.get(patternOf(line)) ?? 0) >= needed));
  return pages.map((lines) => {
    const body = lines.filter((line) => !running.has(line));
    return body.length > 0 ? body : lines;
  });
}

function patternOf({ text, height }: Line): string {
  return `${Math.round(height / 4)} ${text.replace(/\p{Nd}+|^[ivx]+$/gu, '#')}`;
}

function edgeLines(lines: Line[]): Line[] {
  const fromTop = lines.toSorted((a, b) => b.height - a.height);
  return [...new Set([...beforeGap(fromTop), ...beforeGap(fromTop.toReversed())])];
}

function beforeGap(lines: Line[]): Line[] {
  const count = lines.slice(0, DEPTH).findIndex((line, index) => {
    const next = lines[index + 1];
    return next !== undefined && Math.abs(line.height - next.height) > line.size * SET_APART;
  });
  return lines.slice(0, count + 1);
}
