import { type Box, type Color, contains, DOWNWARDS, type Drawing, MIDDLE } from './drawing.ts';

export type Matrix = [a: number, b: number, c: number, d: number, x: number, y: number];

/** The parts of pdf.js's fonts and glyphs that place a character. */
export interface Font {
  fontMatrix?: Matrix;
  bbox?: Box;
  vertical?: boolean;
  isType3Font?: boolean;
}

interface Character {
  unicode: string;
  width: number;
  vmetric?: number[];
  isSpace: boolean;
}

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

/** PDF's graphics state, as far as it decides where marks land and whether they show. */
export function newPen(matrix: Matrix, clip: Box) {
  return {
    matrix,
    clip,
    fill: 0 as Color,
    stroke: 0 as Color,
    lineWidth: 1,
    opacity: 1,
    blends: false,
    masked: false,
    /** Drawing a mask: its text is the window through which a gradient shows, and its shapes are unseen. */
    isMask: false,
    /** Inside an odd-shaped clip or a translucent group, where no rectangle is sure to cover its box. */
    partial: false,
    added: false,
    font: {} as Font,
    fontSize: 0,
    renderingMode: 0,
    characterSpacing: 0,
    wordSpacing: 0,
    stretch: 1,
    leading: 0,
    rise: 0,
    lineMatrix: IDENTITY,
    /** How far the text has run from the start of its line. */
    advance: 0,
  };
}

export type Pen = ReturnType<typeof newPen>;

/** Lines are at most this thick, in points, and shapes are thicker. */
const THIN = 3;
/** How many numbers follow each of pdf.js's path commands: move, line, two kinds of curve, close. */
const COORDINATES = [2, 2, 6, 4, 0];

export function multiply(outer: Matrix, inner: Matrix): Matrix {
  return [
    outer[0] * inner[0] + outer[2] * inner[1],
    outer[1] * inner[0] + outer[3] * inner[1],
    outer[0] * inner[2] + outer[2] * inner[3],
    outer[1] * inner[2] + outer[3] * inner[3],
    outer[0] * inner[4] + outer[2] * inner[5] + outer[4],
    outer[1] * inner[4] + outer[3] * inner[5] + outer[5],
  ];
}

export function transformBox([a, b, c, d, x, y]: Matrix, [left, bottom, right, top]: Box): Box {
  return [
    x + Math.min(a * left, a * right) + Math.min(c * bottom, c * top),
    y + Math.min(b * left, b * right) + Math.min(d * bottom, d * top),
    x + Math.max(a * left, a * right) + Math.max(c * bottom, c * top),
    y + Math.max(b * left, b * right) + Math.max(d * bottom, d * top),
  ];
}

export function intersect(a: Box, b: Box): Box {
  return [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
}

/** Sets characters one after another. A number among them moves the next one back. Returns whether a space came last. */
export function writeText(
  drawing: Drawing,
  pen: Pen,
  characters: (Character | number)[],
  afterSpace: boolean,
): boolean {
  const { font, fontSize, renderingMode } = pen;
  const [a, b, c, d, left, bottom] = multiply(pen.matrix, pen.lineMatrix);
  const unit = fontSize * (font.fontMatrix?.[0] ?? 0.001);
  const size = Math.hypot(c, d) * emOf(font, fontSize);
  const scale = font.vertical ? Math.hypot(c, d) : Math.hypot(a, b);
  const stretch = font.vertical ? 1 : pen.stretch;
  const sign = Math.sign(fontSize * stretch);
  const angle = Math.atan2(b * sign, a * sign) + (font.vertical ? DOWNWARDS : 0);
  const lift = font.vertical ? 0 : size * MIDDLE;
  const [liftX, liftY] = [c * pen.rise - Math.sin(angle) * lift, d * pen.rise + Math.cos(angle) * lift];
  const isOutlined = renderingMode % 4 === 1 || renderingMode % 4 === 2;
  const color = isOutlined || renderingMode > 3 || pen.isMask ? undefined : pen.fill;
  const inkless = renderingMode === 3 || (pen.opacity === 0 && !isOutlined);

  let spaced = afterSpace;
  for (const character of characters) {
    if (typeof character === 'number') {
      pen.advance += ((font.vertical ? character : -character) * fontSize * stretch) / 1000;
      continue;
    }
    const { unicode: text, vmetric, isSpace } = character;
    const width = (font.vertical && vmetric?.[0] ? -vmetric[0] : character.width) * unit * stretch;
    const middle = pen.advance + width / 2;
    const spacing = (pen.characterSpacing + (isSpace ? pen.wordSpacing : 0)) * stretch;
    pen.advance += width + (font.vertical ? -spacing : spacing);
    const x = left + liftX + middle * (font.vertical ? -c : a);
    const y = bottom + liftY + middle * (font.vertical ? -d : b);
    const isBlank = text.trim() === '';
    if (!isBlank && contains(pen.clip, x, y)) {
      const layer = drawing.areas.length;
      const { added } = pen;
      drawing.glyphs.push({
        text,
        x,
        y,
        width: Math.abs(width) * scale,
        size,
        angle,
        spaced,
        color,
        inkless,
        layer,
        added,
      });
    }
    spaced = isBlank;
  }
  return spaced;
}

/** A bitmap font may be set at a size of 1 or less, and have its true size in its glyphs. */
function emOf({ isType3Font, bbox, fontMatrix }: Font, fontSize: number): number {
  const isScaled = isType3Font && fontSize <= 1 && bbox && fontMatrix;
  return Math.abs(fontSize * ((isScaled && (bbox[3] - bbox[1]) * fontMatrix[3]) || 1));
}

export interface Shape {
  box: Box;
  isRectangle: boolean;
}

/** The separate figures of one of pdf.js's paths, placed on the page. */
export function shapesOf(path: ArrayLike<number>, [a, b, c, d, left, bottom]: Matrix): Shape[] {
  const shapes: Shape[] = [];
  let [lastX, lastY, corners] = [0, 0, 0];
  for (let at = 0; at < path.length; ) {
    const command = path[at++] ?? 0;
    for (const end = at + (COORDINATES[command] ?? 0); at < end; at += 2) {
      const x = a * (path[at] ?? 0) + c * (path[at + 1] ?? 0) + left;
      const y = b * (path[at] ?? 0) + d * (path[at + 1] ?? 0) + bottom;
      const shape = command === 0 ? undefined : shapes.at(-1);
      if (shape) {
        const { box } = shape;
        const isSquare = command === 1 && Math.min(Math.abs(x - lastX), Math.abs(y - lastY)) < 0.1;
        shape.box = [Math.min(box[0], x), Math.min(box[1], y), Math.max(box[2], x), Math.max(box[3], y)];
        corners = isSquare ? corners + 1 : Number.NaN;
        shape.isRectangle = corners === 3 || corners === 4;
      } else {
        shapes.push({ box: [x, y, x, y], isRectangle: false });
        corners = 0;
      }
      lastX = x;
      lastY = y;
    }
  }
  return shapes;
}

export function paintShapes(drawing: Drawing, pen: Pen, shapes: Shape[], isFilled: boolean): void {
  const reach = isFilled ? 0 : (pen.lineWidth * Math.hypot(pen.matrix[0], pen.matrix[1])) / 2;
  const covers = isFilled && shapes.length === 1 && isOpaque(pen);
  for (const { box: outline, isRectangle } of shapes) {
    const box = intersect(
      [outline[0] - reach, outline[1] - reach, outline[2] + reach, outline[3] + reach],
      pen.clip,
    );
    const thickness = Math.min(box[2] - box[0], box[3] - box[1]);
    if (thickness < 0) continue;
    if (thickness <= THIN) drawing.rules.push(box);
    else if (isFilled || reach * 2 > THIN)
      drawing.areas.push({ box, color: isFilled ? pen.fill : pen.stroke, solid: covers && isRectangle });
  }
}

export function isOpaque(pen: Pen): boolean {
  return pen.opacity === 1 && pen.fill !== undefined && !pen.blends && !pen.masked && !pen.partial;
}
