import { type Element, findAll, lineage } from '../markup.ts';
import { isMostlyPictures, SMALLEST_SHARE } from '../pictures.ts';
import { child, localName } from './xml.ts';

/** In square points. */
const A4 = 595 * 842;
const POINTS: Record<string, number> = { emu: 1 / 12_700, pt: 1, in: 72, cm: 28.35, mm: 2.835, px: 0.75 };
/** With the margins, a picture of this share leaves room for little else on its page. */
const FILLS_PAGE = 0.4;
const UNSEEN = /^(?:del|moveFrom|Fallback)$/;

/** Word stores no pages, so the words are shared out among the pictures, unless one has a page to itself. */
export function reliesOnPictures(document: Element, words: number): boolean {
  const shares = findAll(document, (element) => /^(?:inline|anchor|imagedata)$/.test(localName(element)))
    .filter((element) => !lineage(element).some((outer) => UNSEEN.test(localName(outer))))
    .map((element) => (localName(element) === 'imagedata' ? legacyArea(element) : drawingArea(element)) / A4)
    .filter((share) => share >= SMALLEST_SHARE);
  return (
    shares.some((share) => share >= FILLS_PAGE) || isMostlyPictures('page', shares, words / shares.length)
  );
}

function drawingArea(drawing: Element): number {
  const isBackground = /^(?:1|true)$/.test(drawing.attributes.behindDoc ?? '');
  const graphic = child(drawing, 'graphic', 'graphicData');
  if (isBackground || !child(graphic, 'pic')) return 0;
  const { cx, cy } = child(drawing, 'extent')?.attributes ?? {};
  return toPoints(cx, 'emu') * toPoints(cy, 'emu');
}

/** Converted documents and embedded objects give a picture's size in the style of the shape around it. */
function legacyArea({ parent }: Element): number {
  const style = parent?.attributes.style ?? '';
  if (/z-index: ?-/.test(style)) return 0;
  const length = (side: string): number => {
    const [, amount, unit] = style.match(`(?:^|;) ?${side}: ?([\\d.]+)(pt|in|cm|mm|px)`) ?? [];
    return toPoints(amount, unit);
  };
  return length('width') * length('height');
}

function toPoints(amount = '0', unit = ''): number {
  return Number(amount) * (POINTS[unit] ?? 0);
}
