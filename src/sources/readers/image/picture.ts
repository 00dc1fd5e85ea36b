import type { Sharp } from 'sharp';
import { hasFlatColors, whitenPanels } from './panels.ts';

/** One byte a pixel, dark text on a light ground. */
export interface Picture {
  width: number;
  height: number;
  pixels: Uint8Array;
}

/** A small file can hold a picture too large to decode. Phones' photos have up to 50 million pixels. */
export const MAX_PIXELS = 52_000_000;

/** A screen's small type is read better enlarged, and a camera's detail only costs time. */
const ENLARGE_TO_PIXELS = 5_000_000;
const SHRINK_TO_PIXELS = 10_000_000;
const MAX_ENLARGEMENT = 2;
/** Tesseract's coordinates are 16-bit. */
const MAX_SIDE = 30_000;
/** In pixels: the squares in which the paper's brightness is measured. Each is wider than a letter. */
const TILE = 64;
/** Whatever is darker than this is a dark panel or a desk, not paper in shadow. */
const DIMMEST_PAPER = 80;
/** In grey levels. Show-through and a scanner's noise stay under it. */
const INK_CONTRAST = 40;

/** Brings an image to the size, and the greys, that are recognized best. A photo is turned upright by its EXIF tag. */
export async function toPicture(image: Sharp): Promise<Picture> {
  const { width, height } = (await image.metadata()).autoOrient;
  const scale = Math.min(
    Math.max(1, Math.sqrt(ENLARGE_TO_PIXELS / (width * height))),
    MAX_ENLARGEMENT,
    Math.sqrt(SHRINK_TO_PIXELS / (width * height)),
    MAX_SIDE / Math.max(width, height),
  );
  const { data, info } = await image
    .autoOrient()
    .flatten({ background: 'white' })
    .resize(Math.ceil(width * scale), Math.ceil(height * scale), { fit: 'fill' })
    .toColourspace('b-w')
    .raw()
    .toBuffer({ resolveWithObject: true });

  const picture: Picture = { width: info.width, height: info.height, pixels: data };
  if (isLightOnDark(picture)) picture.pixels = picture.pixels.map((grey) => 255 - grey);
  if (hasFlatColors(picture)) whitenPanels(picture);
  else evenOutLight(picture);
  return picture;
}

/** How much of a picture is ink, leaving out a `margin` that is a share of each side. */
export function inkShare({ width, height, pixels }: Picture, margin = 0): number {
  const [left, top] = [Math.floor(width * margin), Math.floor(height * margin)];
  let ink = 0;
  for (let y = top; y < height - top; y++)
    for (let x = left; x < width - left; x++) if ((pixels[y * width + x] ?? 0) < 255 - INK_CONTRAST) ink++;
  return ink / pixels.length;
}

/** A greymap file, which costs nothing to write or to read. */
export function toPgm({ width, height, pixels }: Picture): Buffer {
  return Buffer.concat([Buffer.from(`P5\n${width} ${height}\n255\n`), pixels]);
}

/** Each tile's greys from dark to light, row by row. One pixel in four is enough. */
function tilesOf({ width, height, pixels }: Picture): Uint8Array[] {
  const tiles: Uint8Array[] = [];
  for (let top = 0; top < height; top += TILE) {
    for (let left = 0; left < width; left += TILE) {
      const greys: number[] = [];
      for (let y = top; y < Math.min(top + TILE, height); y += 2)
        for (let x = left; x < Math.min(left + TILE, width); x += 2) greys.push(pixels[y * width + x] ?? 0);
      tiles.push(Uint8Array.from(greys).sort());
    }
  }
  return tiles;
}

function percentile(sorted: Uint8Array, share: number): number {
  return sorted[Math.floor((sorted.length - 1) * share)] ?? 0;
}

/** Ink is the minority wherever there is writing. So a dark desk around a page isn't taken for dark mode. */
function isLightOnDark(picture: Picture): boolean {
  let votes = 0;
  for (const tile of tilesOf(picture)) {
    const ground = percentile(tile, 0.5);
    const lighter = percentile(tile, 0.97) - ground;
    const darker = ground - percentile(tile, 0.03);
    if (Math.abs(lighter - darker) > INK_CONTRAST) votes += Math.sign(lighter - darker);
  }
  return votes > 0;
}

/** Tesseract parts ink from paper at one grey for the whole picture, and would lose whatever lies in a shadow. */
function evenOutLight(picture: Picture): void {
  const { width, height, pixels } = picture;
  const across = Math.ceil(width / TILE);
  const paper = tilesOf(picture).map((tile) => Math.max(percentile(tile, 0.9), DIMMEST_PAPER));
  const paperAt = (column: number, row: number): number =>
    paper[Math.min(row, paper.length / across - 1) * across + Math.min(column, across - 1)] ?? 255;
  // The paper's grey slides from one tile's centre to the next, since a step would look like an edge.
  const between = (position: number): number => Math.max(position / TILE - 0.5, 0);
  const blend = (from: number, to: number, at: number): number => from + (to - from) * (at - Math.floor(at));
  for (let y = 0; y < height; y++) {
    const row = Math.floor(between(y));
    const greys = Array.from({ length: across + 1 }, (_, column) =>
      blend(paperAt(column, row), paperAt(column, row + 1), between(y)),
    );
    for (let x = 0; x < width; x++) {
      const column = Math.floor(between(x));
      const white = blend(greys[column] ?? 255, greys[column + 1] ?? 255, between(x));
      pixels[y * width + x] = Math.min(255, ((pixels[y * width + x] ?? 0) * 255) / white);
    }
  }
}
