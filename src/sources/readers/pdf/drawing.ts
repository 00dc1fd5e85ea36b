// What is drawn on a page, in points from its bottom left corner as it is shown.

export type Box = [left: number, bottom: number, right: number, top: number];

/** Red, green and blue, as `0xrrggbb`. Undefined for a pattern, a gradient or a picture. */
export type Color = number | undefined;

/** One character, or a ligature. */
export interface Glyph {
  text: string;
  /** Of its middle. */
  x: number;
  y: number;
  /** Along the writing. */
  width: number;
  size: number;
  /** The direction of the writing, in radians. */
  angle: number;
  /** Whether a space character came before it. */
  spaced: boolean;
  color: Color;
  /** Drawn without ink, as a scanner's recognized text is. */
  inkless: boolean;
  /** How many areas were painted before it. */
  layer: number;
  /** Typed on to the page afterwards, so that its place in the file says nothing about when to read it. */
  added: boolean;
}

/** A painted shape or a picture. A `solid` one fills its box and hides what is under it. */
export interface Area {
  box: Box;
  color: Color;
  solid: boolean;
  picture?: true;
}

export interface Drawing {
  width: number;
  height: number;
  glyphs: Glyph[];
  areas: Area[];
  /** Thin straight lines. */
  rules: Box[];
}

/** The angle of Japanese written downwards. */
export const DOWNWARDS = -Math.PI / 2;

/** How far a glyph's middle is above its baseline, in font sizes. */
export const MIDDLE = 0.33;

export function contains(box: Box, x: number, y: number): boolean {
  return x >= box[0] && x <= box[2] && y >= box[1] && y <= box[3];
}

export function areaOf([left, bottom, right, top]: Box): number {
  return Math.max(0, right - left) * Math.max(0, top - bottom);
}
