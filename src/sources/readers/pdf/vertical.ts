import { isUnspaced } from '../print/line.ts';
import { DOWNWARDS, type Glyph } from './drawing.ts';

/** Below this share of a page's glyphs, stacked characters are a table's cells rather than its writing. */
const MIN_SHARE = 0.3;

/**
 * Browsers and word processors write Japanese downwards by placing each character of a horizontal font by itself,
 * with punctuation shifted aside and Latin turned. This turns each such stack into one straight line.
 */
export function straightenVertical(glyphs: Glyph[]): void {
  const stacked = glyphs.filter((glyph, at) => {
    const [last, next] = [glyphs[at - 1], glyphs[at + 1]];
    return glyph.angle === 0 && ((last && isUnder(glyph, last)) || (next && isUnder(next, glyph)));
  });
  if (stacked.length > glyphs.length * MIN_SHARE) for (const glyph of stacked) turn(glyph, glyph.x);

  const columns = new Set(glyphs.filter((glyph) => glyph.angle === DOWNWARDS && isUnspaced(glyph.text)));
  if (columns.size === 0) return;
  // The second pass catches what opens a column, such as a bracket.
  for (const order of [glyphs, glyphs.toReversed()]) {
    order.forEach((glyph, at) => {
      const last = order[at - 1];
      if (!last || !columns.has(last) || glyph.size < last.size * 0.6) return;
      const isInColumn =
        Math.abs(glyph.x - last.x) < last.size * 0.8 && Math.abs(glyph.y - last.y) < last.size * 2.5;
      if (!isInColumn) return;
      turn(glyph, last.x);
      columns.add(glyph);
    });
  }
}

function isUnder(glyph: Glyph, above: Glyph): boolean {
  const drop = (above.y - glyph.y) / glyph.size;
  return (
    Math.abs(above.x - glyph.x) < glyph.size * 0.1 &&
    drop > 0.7 &&
    drop < 1.4 &&
    isUnspaced(glyph.text) &&
    isUnspaced(above.text)
  );
}

function turn(glyph: Glyph, axis: number): void {
  // An upright glyph takes a full square, however narrow it is.
  if (glyph.angle === 0) glyph.width = glyph.size;
  glyph.angle = DOWNWARDS;
  glyph.x = axis;
}
