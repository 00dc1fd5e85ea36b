import { type Area, type Color, contains, type Drawing, type Glyph } from './drawing.ts';

const WHITE = 0xffffff;
/** Colours closer than this in each of red, green and blue look alike. */
const SAME_COLOR = 12;
/** In points. */
const SMALLEST_TYPE = 1;
/** Areas are filed by the horizontal strips that they cross, so that a glyph is compared with few. */
const STRIPS = 64;

/**
 * The glyphs that a person would see, once each. On a scan they are the inkless ones that the scanner laid over
 * the picture, and `recognized` is true.
 */
export function visibleGlyphs(drawing: Drawing): { glyphs: Glyph[]; recognized: boolean } {
  const stripOf = (y: number): number => Math.floor((y / drawing.height) * STRIPS);
  const strips = Array.from({ length: STRIPS + 1 }, (): [number, Area][] => []);
  for (const entry of drawing.areas.entries()) {
    const { box } = entry[1];
    for (let strip = stripOf(box[1]); strip <= stripOf(box[3]); strip++) strips[strip]?.push(entry);
  }
  const areasAt = (glyph: Glyph): [number, Area][] => strips[stripOf(glyph.y)] ?? [];

  const inked = drawing.glyphs.filter((glyph) => !glyph.inkless && shows(glyph, areasAt(glyph)));
  const scanned = drawing.glyphs.filter(
    (glyph) =>
      glyph.inkless &&
      areasAt(glyph).some(([, area]) => area.picture && contains(area.box, glyph.x, glyph.y)),
  );
  // A scan may be stamped with a line or two of real text.
  const recognized = scanned.length > inked.length * 3;
  return { glyphs: withoutOverprints(recognized ? scanned.concat(inked) : inked), recognized };
}

/** Looks down through the areas at a glyph. Where a shape's outline leaves doubt, the glyph shows. */
function shows(glyph: Glyph, areas: [number, Area][]): boolean {
  if (glyph.size < SMALLEST_TYPE && glyph.width < SMALLEST_TYPE) return false;
  for (let at = areas.length - 1; at >= 0; at--) {
    const [layer, area] = areas[at] as [number, Area];
    if (!contains(area.box, glyph.x, glyph.y)) continue;
    const isOver = layer >= glyph.layer;
    if (isOver && area.solid && area.box[3] - area.box[1] > glyph.size / 2) return false;
    if (isOver) continue;
    if (!lookAlike(area.color, glyph.color)) return true;
    if (area.solid) return false;
  }
  return !lookAlike(glyph.color, WHITE);
}

function lookAlike(a: Color, b: Color): boolean {
  if (a === undefined || b === undefined) return false;
  const differ = (shift: number): boolean =>
    Math.abs(((a >> shift) & 255) - ((b >> shift) & 255)) >= SAME_COLOR;
  return !differ(0) && !differ(8) && !differ(16);
}

/** Bold type and shadows are often faked by drawing the same text again, a little to one side. */
function withoutOverprints(glyphs: Glyph[]): Glyph[] {
  const cells = new Map<number, Glyph[]>();
  return glyphs.filter((glyph) => {
    const { text, x, y, width, size } = glyph;
    const reach = size * 0.15;
    const cellOf = (height: number): number => text.charCodeAt(0) * 4096 + Math.floor(height / 16);
    const isCopy = (other: Glyph): boolean =>
      Math.abs(other.x - x) < Math.min(reach, width / 2) &&
      Math.abs(other.y - y) < Math.min(reach, width / 2) &&
      other.text === text;
    if (cells.get(cellOf(y - reach))?.some(isCopy) || cells.get(cellOf(y + reach))?.some(isCopy))
      return false;
    if (!cells.get(cellOf(y))?.push(glyph)) cells.set(cellOf(y), [glyph]);
    return true;
  });
}
