import { createCanvas } from '@napi-rs/canvas';
import type { PDFPageProxy } from 'pdfjs-dist';
import sharp from 'sharp';
import { Failure } from '../../../failure.ts';
import { withinMemory } from '../../../workers/serve.ts';
import { MEGABYTE } from '../../limits.ts';
import { inkShare, MAX_PIXELS, type Picture, toPicture } from '../image/picture.ts';
import { RECOGNITION_MS, withRecognition } from '../image/recognize.ts';
import { type Line, wordsIn } from '../print/line.ts';
import { withPdf } from './open.ts';
import { needsRecognition, type Page } from './page.ts';

/** Pages recognized in one document. Blank ones don't count. */
export const MAX_SCANNED_PAGES = 20;

/** A4 at about 230 dots an inch. */
const PAGE_PIXELS = 5_000_000;
/** The share of each side where a scan shows punched holes and the paper's edge. */
const EDGE = 0.08;
const BLANK_INK_SHARE = 0.001;
/** Enough to draw A4 scanned at 600 dots an inch. Pictures that truly need more come in larger files. */
const RENDER_MEMORY_MB = 420;
const RENDER_MEMORY_PER_MB = 20;

/** Gives scanned pages their lines, for as many as the limits allow. Time counts from `started`. */
export function recognizePages(bytes: Uint8Array, pages: Page[], started: number): Promise<void> {
  const megabytes = RENDER_MEMORY_MB + (bytes.length / MEGABYTE) * RENDER_MEMORY_PER_MB;
  return withRecognition(started + RECOGNITION_MS, (recognize) =>
    withPdf(bytes, MAX_PIXELS, async (pdf) => {
      let counted = 0;
      for (const [index, page] of pages.entries()) {
        if (!needsRecognition(page)) continue;
        const source = await pdf.getPage(index + 1);
        const { width, height } = source.getViewport({ scale: 1 });
        const picture = await withinMemory(megabytes, () =>
          render(source, Math.sqrt(PAGE_PIXELS / (width * height))),
        );
        const result =
          page.unread !== 'shapes' && !drewPictures(source) ? 'unclear' : await recognize(picture);
        source.cleanup();
        if (result === 'late') {
          if (pages.some(({ lines, unread }) => !unread && lines.length > 0)) return;
          throw new Failure('too_slow');
        }
        // Writing that is blurred enough isn't even found. A blank sheet has marks too, but only at its edges.
        const isBlank = result === 'textless' && inkShare(picture, EDGE) < BLANK_INK_SHARE;
        if (isBlank || typeof result !== 'string') page.unread = undefined;
        if (isBlank || (page.pictured === 'behind' && result !== 'unclear')) page.pictured = undefined;
        // Where only the typed words were found again, the picture beside them is still unread.
        if (typeof result !== 'string' && addsWords(result, page.lines)) {
          const lines = result.map((line) => scaled(line, width / picture.width));
          pages[index] = { ...page, lines, recognized: true, pictured: undefined };
        }
        if (!isBlank && ++counted === MAX_SCANNED_PAGES) return;
      }
    }),
  );
}

/** Recognition splits a few words differently, which is no sign that it found more. */
function addsWords(recognized: Line[], typed: Line[]): boolean {
  return wordsIn(recognized) - wordsIn(typed) > Math.min(wordsIn(typed) / 4, 4);
}

async function render(page: PDFPageProxy, scale: number): Promise<Picture> {
  const viewport = page.getViewport({ scale });
  const [width, height] = [Math.ceil(viewport.width), Math.ceil(viewport.height)];
  const canvas = createCanvas(width, height);
  await page.render({ canvas: canvas as never, viewport }).promise;
  // A copy: `canvas.data()` points into memory that is freed with the canvas.
  const { data } = canvas.getContext('2d').getImageData(0, 0, width, height);
  return toPicture(sharp(data, { raw: { width, height, channels: 4 } }));
}

/** pdf.js passes over a picture that is damaged or too large, which would make its page look blank. */
function drewPictures({ objs, commonObjs }: PDFPageProxy): boolean {
  return [...objs, ...commonObjs].some(([id, picture]) => /img|mask/.test(id) && picture);
}

function scaled({ text, start, end, height, size, gaps }: Line, scale: number): Line {
  return {
    text,
    start: start * scale,
    end: end * scale,
    height: height * scale,
    size: Math.ceil(size * scale),
    gaps: gaps?.map(([from, to]) => [from * scale, to * scale]),
  };
}
