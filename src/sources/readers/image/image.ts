import { type Image, loadImage } from '@napi-rs/canvas';
import { imageDimensionsFromData } from 'image-dimensions';
import { Failure } from '../../../failure.ts';
import type { Extracted } from '../../extracted.ts';
import { reflow } from '../print/reflow.ts';
import { MAX_PIXELS, toPicture } from './picture.ts';
import { RECOGNITION_MS, withRecognition } from './recognize.ts';

const FAILURES = { textless: 'picture_without_text', unclear: 'picture_unclear', late: 'too_slow' } as const;

/** Recognizes the text of a screenshot or a photo: PNG, JPEG, WebP or GIF. */
export async function extractImage(bytes: Uint8Array): Promise<Extracted> {
  const deadline = Date.now() + RECOGNITION_MS;
  const picture = toPicture(await decode(bytes));
  const lines = await withRecognition(deadline, (recognize) => recognize(picture));
  if (typeof lines === 'string') throw new Failure(FAILURES[lines]);
  return { passages: reflow([lines]).map(({ text }) => ({ text })), recognized: true };
}

/** The decoder turns a photo upright by its EXIF orientation. */
async function decode(bytes: Uint8Array): Promise<Image> {
  const header = imageDimensionsFromData(bytes);
  if (!header || header.type === 'heic') throw new Failure('picture_unreadable');
  const { width, height } = header;
  if (width * height > MAX_PIXELS)
    throw new Failure('too_many_pixels', { width, height, megapixels: MAX_PIXELS / 1e6 });
  try {
    return await loadImage(bytes);
  } catch (cause) {
    throw new Failure('picture_unreadable', {}, { cause });
  }
}
