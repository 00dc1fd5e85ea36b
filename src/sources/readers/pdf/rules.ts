// What thin lines do to the text that they touch: strike it out, or make a fraction of it.
import { type Box, DOWNWARDS, type Glyph } from './drawing.ts';
import { rowsOf } from './rows.ts';

/** In font sizes: how far from a glyph's middle a line still strikes it. An underline is further. */
const STRIKE_REACH = 0.23;
const LONGEST_FRACTION = 40;

/** A rule in the terms of the writing that it runs along. */
interface Stroke {
  start: number;
  end: number;
  across: number;
}

/** Empties the glyphs that are struck out. They keep their places, so that a line has no hole in it. */
export function eraseStruck(glyphs: Glyph[], rules: Box[]): void {
  for (const angle of [0, DOWNWARDS]) {
    const [along, across] = angle === 0 ? (['x', 'y'] as const) : (['y', 'x'] as const);
    const strokes = strokesOf(rules, angle);
    if (strokes.length === 0) continue;
    const near = indexBy(
      glyphs.filter((glyph) => Math.abs(glyph.angle - angle) < 0.01),
      across,
    );
    for (const stroke of strokes) {
      const struck = near(stroke.across).filter(
        (glyph) =>
          Math.abs(glyph[across] - stroke.across) < glyph.size * STRIKE_REACH &&
          glyph[along] > stroke.start &&
          glyph[along] < stroke.end,
      );
      // A chart's grid line or a table's border runs on where the text stops.
      const inked = struck.reduce((sum, glyph) => sum + glyph.width, 0);
      if (inked > (stroke.end - stroke.start) * 0.55) for (const glyph of struck) glyph.text = '';
    }
  }
}

/** Writes a fraction that is stacked within a line as `3/4` or `(a+b)/2`. Run together, it would read as 34. */
export function inlineFractions(glyphs: Glyph[], rules: Box[]): Glyph[] {
  const bars = strokesOf(rules, 0);
  if (bars.length === 0) return glyphs;
  const barsNear = indexBy(bars, 'across');
  const result: Glyph[] = [];
  for (let at = 0; at < glyphs.length; at++) {
    const [last, glyph] = [glyphs[at - 1], glyphs[at] as Glyph];
    const stepsDown = last && last.y - glyph.y > glyph.size * 0.6 && last.y - glyph.y < glyph.size * 2;
    const bar =
      stepsDown && barsNear((last.y + glyph.y) / 2).find((bar) => isAbove(last, bar) && isBelow(glyph, bar));
    const fraction = bar && readFraction(bar, result, glyphs.slice(at, at + LONGEST_FRACTION));
    if (fraction) {
      result.splice(-fraction.above, fraction.above, fraction.glyph);
      at += fraction.below - 1;
    } else result.push(glyph);
  }
  return result;
}

const isAlong = ({ x }: Glyph, bar: Stroke): boolean => x > bar.start && x < bar.end;
const isAbove = (glyph: Glyph, bar: Stroke): boolean =>
  isAlong(glyph, bar) && glyph.y > bar.across && glyph.y - bar.across < glyph.size * 3;
const isBelow = (glyph: Glyph, bar: Stroke): boolean =>
  isAlong(glyph, bar) && glyph.y < bar.across && bar.across - glyph.y < glyph.size * 3;

function readFraction(
  bar: Stroke,
  before: Glyph[],
  after: Glyph[],
): { glyph: Glyph; above: number; below: number } | undefined {
  const recent = before.slice(-LONGEST_FRACTION);
  const numerator = recent.slice(recent.findLastIndex((glyph) => !isAbove(glyph, bar)) + 1);
  const rest = after.findIndex((glyph) => !isBelow(glyph, bar));
  const denominator = rest < 0 ? after : after.slice(0, rest);
  // Only a fraction has text that is level with its bar and right beside it. An underlined heading has none.
  const neighbor = [recent.at(-numerator.length - 1), after[denominator.length]].find(
    (glyph) =>
      glyph &&
      Math.abs(glyph.y - bar.across) < glyph.size * 0.3 &&
      Math.max(bar.start - glyph.x, glyph.x - bar.end) < glyph.size * 1.3,
  );
  if (!neighbor || numerator.length === 0) return undefined;
  const text = ` ${termOf(numerator)}/${termOf(denominator)} `;
  const glyph = { ...neighbor, text, x: (bar.start + bar.end) / 2, width: bar.end - bar.start };
  return { glyph, above: numerator.length, below: denominator.length };
}

function termOf(glyphs: Glyph[]): string {
  const text = rowsOf(glyphs)
    .flat()
    .map((line) => line.text)
    .join(' ');
  return /^[\p{L}\p{N}.,]+$/u.test(text) ? text : `(${text})`;
}

function strokesOf(rules: Box[], angle: number): Stroke[] {
  return rules.flatMap(([left, bottom, right, top]) => {
    if (angle === 0)
      return right - left > (top - bottom) * 2 ? { start: left, end: right, across: (bottom + top) / 2 } : [];
    return top - bottom > (right - left) * 2 ? { start: bottom, end: top, across: (left + right) / 2 } : [];
  });
}

/** Finds the items within about eight points of a position. */
function indexBy<Key extends string, T extends Record<Key, number>>(
  items: T[],
  key: Key,
): (position: number) => T[] {
  const bands = new Map<number, T[]>();
  for (const item of items) {
    const band = Math.round(item[key] / 16);
    if (!bands.get(band)?.push(item)) bands.set(band, [item]);
  }
  return (position) => {
    const band = Math.floor(position / 16);
    return (bands.get(band) ?? []).concat(bands.get(band + 1) ?? []);
  };
}
