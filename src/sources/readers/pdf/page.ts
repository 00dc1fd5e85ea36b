import { type Line, wordsIn } from '../print/line.ts';
import { markBlankCells } from './blank-cells.ts';
import { readColumns } from './columns.ts';
import { areaOf, type Drawing, type Glyph } from './drawing.ts';
import { placeValues } from './form.ts';
import { dropLineNumbers } from './line-numbers.ts';
import { findPictures, type Pictured } from './pictured.ts';
import { rowsOf } from './rows.ts';
import { eraseStruck, inlineFractions } from './rules.ts';
import { straightenVertical } from './vertical.ts';
import { visibleGlyphs } from './visible.ts';

export interface Page {
  /** In reading order. */
  lines: Line[];
  isLandscape: boolean;
  /** Whether its text came from a picture, recognized by the scanner or by us. */
  recognized: boolean;
  /** Set while it may show words that the file doesn't hold as text, to what they would be made of. */
  unread?: 'picture' | 'shapes';
  /** Set while it has little text, and large pictures that weren't read. */
  pictured?: Pictured;
}

/** Text that was turned into outlines is many shapes. A page's decoration is few. */
const MANY_SHAPES = 40;
/** The share of a page's height, at its top and its bottom, where scanners put their stamps. */
const STAMP_MARGIN = 0.1;

/** Reads what is drawn on a page, with the `values` of its form's fields. */
export function readPage(drawing: Drawing, values: Line[] = []): Page {
  const { glyphs, recognized } = visibleGlyphs(drawing);
  const isGarbled = lacksCharacterMap(glyphs);
  const unread = isGarbled ? 'shapes' : recognized ? undefined : wordlessInk(drawing, glyphs);

  straightenVertical(glyphs);
  eraseStruck(glyphs, drawing.rules);
  const printed = inlineFractions(
    glyphs.filter(({ added }) => !added),
    drawing.rules,
  );
  const added = rowsOf(glyphs.filter(({ added }) => added)).flat();
  const rows = placeValues(dropLineNumbers(rowsOf(printed, recognized)), [...values, ...added]);
  const isLandscape = drawing.width > drawing.height;
  const lines = isGarbled ? [] : readColumns(markBlankCells(rows));
  const pictured = recognized ? undefined : findPictures(drawing, glyphs, wordsIn(lines));
  return { lines, isLandscape, recognized, unread, pictured };
}

function wordlessInk({ width, height, areas }: Drawing, glyphs: Glyph[]): Page['unread'] {
  const pictured =
    areas.reduce((sum, { picture, box }) => sum + (picture ? areaOf(box) : 0), 0) / (width * height);
  if (glyphs.length < 8)
    return pictured > 0.05 ? 'picture' : areas.length > MANY_SHAPES ? 'shapes' : undefined;
  const isStamp = ({ y }: Glyph): boolean => Math.min(y, height - y) < height * STAMP_MARGIN;
  return pictured > (width > height ? 0.9 : 0.3) && glyphs.every(isStamp) ? 'picture' : undefined;
}

/** A font without one gives codes that aren't letters. */
function lacksCharacterMap(glyphs: Glyph[]): boolean {
  const text = glyphs.map((glyph) => glyph.text).join('');
  const codes = text.match(/[\p{Cc}\p{Co}]/gu)?.length ?? 0;
  return codes > 8 && codes * 2 > (text.match(/[\p{L}\p{N}]/gu)?.length ?? 0);
}

export function needsRecognition({ unread, pictured }: Page): boolean {
  return unread !== undefined || pictured === 'behind';
}
