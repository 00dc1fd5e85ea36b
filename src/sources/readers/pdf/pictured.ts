import { isMostlyPictures, SMALLEST_SHARE } from '../pictures.ts';
import { areaOf, contains, type Drawing, type Glyph } from './drawing.ts';

/** A picture `behind` a line of small type may be a stamped scan or a background. Only recognition can tell. */
export type Pictured = 'beside' | 'behind';

const STAMP = { words: 20, points: 14 };

/** Where a page's large pictures are, if it has little text. Those that most of its text is printed on are backgrounds. */
export function findPictures(drawing: Drawing, glyphs: Glyph[], words: number): Pictured | undefined {
  const { width, height, areas } = drawing;
  const sheet = width > height ? 'slide' : 'page';
  const pictures = areas
    .flatMap(({ picture, box }, layer) =>
      picture ? { box, layer, share: areaOf(box) / (width * height) } : [],
    )
    .filter(({ share }) => share >= SMALLEST_SHARE);
  const outweighText = (some: typeof pictures): boolean =>
    isMostlyPictures(
      sheet,
      some.map(({ share }) => share),
      words,
    );
  if (!outweighText(pictures)) return undefined;

  const inFront = pictures.filter(({ box, layer }) => {
    const printedOn = glyphs.filter((glyph) => glyph.layer > layer && contains(box, glyph.x, glyph.y));
    return printedOn.length <= glyphs.length / 2;
  });
  if (outweighText(inFront)) return 'beside';
  const isStamped = words <= STAMP.words && glyphs.every(({ size }) => size <= STAMP.points);
  return sheet === 'page' && isStamped ? 'behind' : undefined;
}
