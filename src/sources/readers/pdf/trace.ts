import type { PDFPageProxy } from 'pdfjs-dist';
import type { OptionalContentConfig } from 'pdfjs-dist/types/src/display/optional_content_config.js';
import { areaOf, type Box, type Drawing } from './drawing.ts';
import { AnnotationMode, OPS } from './pdfjs.ts';
import {
  type Font,
  IDENTITY,
  intersect,
  isOpaque,
  type Matrix,
  multiply,
  newPen,
  type Pen,
  paintShapes,
  type Shape,
  shapesOf,
  transformBox,
  writeText,
} from './pen.ts';

const FILLS = new Set([
  OPS.fill,
  OPS.eoFill,
  OPS.fillStroke,
  OPS.eoFillStroke,
  OPS.closeFillStroke,
  OPS.closeEOFillStroke,
]);
const UNIT_SQUARE: Box = [0, 0, 1, 1];
/** In square points. */
const SMALLEST_PICTURE = 50;

/** From the page's own coordinates to those of the page as it is shown, cropped and turned. */
export function shownMatrix(page: PDFPageProxy): Matrix {
  const { transform, height } = page.getViewport({ scale: 1 });
  return multiply([1, 0, 0, -1, 0, height], transform as Matrix);
}

/**
 * Follows a page's drawing operators. pdf.js's own text extraction costs as much, and tells nothing of colours,
 * rules or layers. Annotations are followed too, except for those whose ids are in `skipped`.
 */
export async function tracePage(
  page: PDFPageProxy,
  layers: OptionalContentConfig,
  skipped = new Set<string>(),
): Promise<Drawing> {
  const { fnArray, argsArray } = await page.getOperatorList({ annotationMode: AnnotationMode.ENABLE });
  const { width, height } = page.getViewport({ scale: 1 });
  const drawing: Drawing = { width, height, glyphs: [], areas: [], rules: [] };
  const freshPen = (): Pen => newPen(shownMatrix(page), [0, 0, width, height]);
  const saved: Pen[] = [];
  /** For each open layer or annotation: whether it shows. */
  const shown: boolean[] = [];
  let pen = freshPen();
  let isClipping = false;
  let afterSpace = false;

  const open = (shows = true): number => shown.push(shows && shown.at(-1) !== false);
  const setFont = async ([name, size]: [string, number]): Promise<void> => {
    const fonts = page.commonObjs;
    const font: Font = fonts.has(name) ? fonts.get(name) : await new Promise((done) => fonts.get(name, done));
    const { fontMatrix, bbox, vertical, isType3Font } = font;
    pen.font = { fontMatrix, bbox, vertical, isType3Font };
    pen.fontSize = size;
  };

  for (const [index, operator] of fnArray.entries()) {
    const args = argsArray[index];
    switch (operator) {
      case OPS.showText:
        if (shown.at(-1) !== false) afterSpace = writeText(drawing, pen, args[0], afterSpace);
        break;
      case OPS.constructPath: {
        const shapes = shapesOf(args[1][0] ?? [], pen.matrix);
        if (args[0] !== OPS.endPath && !pen.isMask && shown.at(-1) !== false)
          paintShapes(drawing, pen, shapes, FILLS.has(args[0]));
        if (isClipping) clipTo(pen, shapes);
        isClipping = false;
        break;
      }
      case OPS.clip:
      case OPS.eoClip:
        isClipping = true;
        break;
      case OPS.shadingFill:
        drawing.areas.push({ box: pen.clip, color: undefined, solid: false });
        break;
      case OPS.transform: {
        pen.matrix = multiply(pen.matrix, args);
        // pdf.js either decodes a picture or omits it. What is left of one is the unit square, stretched to its size.
        const box = intersect(transformBox(pen.matrix, UNIT_SQUARE), pen.clip);
        if (areaOf(box) > SMALLEST_PICTURE)
          drawing.areas.push({ box, color: undefined, solid: false, picture: true });
        break;
      }
      case OPS.save:
        saved.push({ ...pen });
        break;
      case OPS.paintFormXObjectBegin:
        saved.push({ ...pen });
        pen.matrix = multiply(pen.matrix, args[0] ?? IDENTITY);
        if (args[1]) pen.clip = intersect(pen.clip, transformBox(pen.matrix, args[1]));
        break;
      case OPS.restore:
      case OPS.paintFormXObjectEnd:
      case OPS.endGroup:
        pen = saved.pop() ?? pen;
        break;
      case OPS.beginGroup:
        saved.push({ ...pen });
        pen.partial = !isOpaque(pen);
        pen.isMask ||= Boolean(args[0].smask);
        break;
      case OPS.beginAnnotation:
        pen = { ...freshPen(), added: true };
        pen.clip = intersect(pen.clip, transformBox(pen.matrix, args[1]));
        pen.matrix = multiply(multiply(pen.matrix, args[2]), args[3]);
        open(!skipped.has(args[0]));
        break;
      case OPS.beginMarkedContent:
      case OPS.beginMarkedContentProps:
        open(args[0] !== 'OC' || layers.isVisible(args[1]));
        break;
      case OPS.endMarkedContent:
      case OPS.endAnnotation:
        shown.pop();
        break;
      case OPS.setFont:
        await setFont(args);
        break;
      case OPS.setGState:
        for (const [key, value] of args[0]) {
          if (key === 'Font') await setFont(value);
          else if (key === 'ca') pen.opacity = value;
          else if (key === 'LW') pen.lineWidth = value;
          else if (key === 'BM') pen.blends = value !== 'source-over';
          else if (key === 'SMask') pen.masked = Boolean(value);
        }
        break;
      default:
        SETTINGS[operator]?.(pen, args);
    }
  }
  return drawing;
}

function clipTo(pen: Pen, shapes: Shape[]): void {
  const [first, ...others] = shapes;
  if (!first) return;
  const around = others.reduce<Box>(
    (a, { box: b }) => [
      Math.min(a[0], b[0]),
      Math.min(a[1], b[1]),
      Math.max(a[2], b[2]),
      Math.max(a[3], b[3]),
    ],
    first.box,
  );
  pen.clip = intersect(pen.clip, around);
  pen.partial ||= others.length > 0 || !first.isRectangle;
}

function startLine(pen: Pen, lineMatrix: Matrix): void {
  pen.lineMatrix = lineMatrix;
  pen.advance = 0;
}

function moveLine(pen: Pen, x: number, y: number): void {
  startLine(pen, multiply(pen.lineMatrix, [1, 0, 0, 1, x, y]));
}

const colorOf = (hex: string): number => Number.parseInt(hex.slice(1), 16);

/** The operators that only change the pen. */
// biome-ignore lint/suspicious/noExplicitAny: pdf.js gives operators' arguments no types.
const SETTINGS: Record<number, (pen: Pen, args: any) => unknown> = {
  [OPS.beginText]: (pen) => startLine(pen, IDENTITY),
  [OPS.setTextMatrix]: (pen, [matrix]) => startLine(pen, matrix),
  [OPS.moveText]: (pen, [x, y]) => moveLine(pen, x, y),
  [OPS.nextLine]: (pen) => moveLine(pen, 0, -pen.leading),
  [OPS.setLeadingMoveText]: (pen, [x, y]) => moveLine(Object.assign(pen, { leading: -y }), x, y),
  [OPS.setLeading]: (pen, [leading]) => Object.assign(pen, { leading }),
  [OPS.setCharSpacing]: (pen, [characterSpacing]) => Object.assign(pen, { characterSpacing }),
  [OPS.setWordSpacing]: (pen, [wordSpacing]) => Object.assign(pen, { wordSpacing }),
  [OPS.setHScale]: (pen, [percent]) => Object.assign(pen, { stretch: percent / 100 }),
  [OPS.setTextRise]: (pen, [rise]) => Object.assign(pen, { rise }),
  [OPS.setTextRenderingMode]: (pen, [renderingMode]) => Object.assign(pen, { renderingMode }),
  [OPS.setLineWidth]: (pen, [lineWidth]) => Object.assign(pen, { lineWidth }),
  [OPS.setFillRGBColor]: (pen, [hex]) => Object.assign(pen, { fill: colorOf(hex) }),
  [OPS.setStrokeRGBColor]: (pen, [hex]) => Object.assign(pen, { stroke: colorOf(hex) }),
  [OPS.setFillColorN]: (pen) => Object.assign(pen, { fill: undefined }),
  [OPS.setStrokeColorN]: (pen) => Object.assign(pen, { stroke: undefined }),
};
