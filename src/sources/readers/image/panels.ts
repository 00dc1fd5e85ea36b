// A screen has bubbles, bars and tables in colours of their own, and Tesseract passes over the text on them.
import type { Picture } from './picture.ts';

/** In grey levels: how much a flat colour varies once it has been compressed and resized. */
const TOLERANCE = 7;
/** In pixels. A patch of one colour that is this long is a panel or a rule, and no letter. */
const PANEL_WIDTH = 150;
const PANEL_HEIGHT = 300;
/** In pixels: the blur where two panels meet. */
const EDGE_WIDTH = 12;

/** Whether much of a picture is exactly one grey, as none of a photo is. */
export function hasFlatColors({ pixels }: Picture): boolean {
  const counts = new Uint32Array(256);
  for (let at = 0; at < pixels.length; at++) counts[pixels[at] ?? 0] = (counts[pixels[at] ?? 0] ?? 0) + 1;
  return Math.max(...counts) > pixels.length * 0.3;
}

/** Turns every panel and rule white, and whatever is written on a panel dark. */
export function whitenPanels(picture: Picture): void {
  const { width, pixels } = picture;
  const isPanel = findPanels(picture);
  for (let row = 0; row < pixels.length; row += width) {
    let ground: number | undefined;
    for (let at = row; at < row + width; ) {
      if (isPanel[at]) {
        ground = pixels[at];
        pixels[at++] = 255;
        continue;
      }
      let end = at;
      while (end < row + width && !isPanel[end]) end++;
      const next = end < row + width ? pixels[end] : undefined;
      const under = ground ?? next ?? 255;
      const isEdge = end - at < EDGE_WIDTH && Math.abs(under - (next ?? under)) > TOLERANCE * 4;
      const gain = isEdge ? 0 : 255 / Math.max(under, 255 - under);
      for (; at < end; at++) pixels[at] = 255 - Math.abs((pixels[at] ?? 0) - under) * gain;
    }
  }
}

/** Floods each patch of one colour, and marks the pixels of the large ones. */
function findPanels({ width, height, pixels }: Picture): Uint8Array {
  const isPanel = new Uint8Array(pixels.length);
  const seen = new Uint8Array(pixels.length);
  const patch = new Int32Array(pixels.length);
  let [size, grey] = [0, 0];
  const add = (at: number): void => {
    if (seen[at] || Math.abs((pixels[at] ?? 0) - grey) > TOLERANCE) return;
    seen[at] = 1;
    patch[size++] = at;
  };
  for (let seed = 0; seed < pixels.length; seed++) {
    if (seen[seed]) continue;
    [size, grey] = [0, pixels[seed] ?? 0];
    add(seed);
    let [left, right, last] = [width, 0, seed];
    for (let next = 0; next < size; next++) {
      const at = patch[next] ?? 0;
      const x = at % width;
      left = Math.min(left, x);
      right = Math.max(right, x);
      last = Math.max(last, at);
      if (x > 0) add(at - 1);
      if (x < width - 1) add(at + 1);
      if (at >= width) add(at - width);
      if (at < width * (height - 1)) add(at + width);
    }
    const [wide, tall] = [right - left, (last - seed) / width];
    const isLarge =
      tall > PANEL_HEIGHT || (wide > PANEL_WIDTH && wide > tall * 1.5) || size > pixels.length / 4;
    if (isLarge) for (let next = 0; next < size; next++) isPanel[patch[next] ?? 0] = 1;
  }
  return isPanel;
}
