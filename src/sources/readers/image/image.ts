import sharp from 'sharp';
import { Failure } from '../../../failure.ts';
import type { Extracted } from '../../extracted.ts';
import { reflow } from '../print/reflow.ts';
import { MAX_PIXELS, type Picture, toPicture } from './picture.ts';
import { RECOGNITION_MS, withRecognition } from './recognize.ts';

const FAILURES = { textless: 'picture_without_text', unclear: 'picture_unclear', late: 'too_slow' } as const;

// Strangers' files reach these four decoders and no others. Nothing decoded is kept.
sharp.block({ operation: ['VipsForeignLoad'] });
sharp.unblock({ operation: ['Png', 'Jpeg', 'Webp', 'Nsgif'].map((name) => `VipsForeignLoad${name}Buffer`) });
sharp.cache(false);

/** Recognizes the text of a screenshot or a photo: PNG, JPEG, WebP or GIF. */
export async function extractImage(bytes: Uint8Array): Promise<Extracted> {
  const deadline = Date.now() + RECOGNITION_MS;
  const picture = await decode(bytes);
  const lines = await withRecognition(deadline, (recognize) => recognize(picture));
  if (typeof lines === 'string') throw new Failure(FAILURES[lines]);
  return { passages: reflow([lines]).map(({ text }) => ({ text })), recognized: true };
}

async function decode(bytes: Uint8Array): Promise<Picture> {
  try {
    // Phones write JPEGs that draw warnings. A file cut short is an error, since its last lines would be missing.
    const image = sharp(bytes, { failOn: 'truncated', limitInputPixels: false });
    const { width, height } = await image.metadata();
    if (width * height > MAX_PIXELS)
      throw new Failure('too_many_pixels', { width, height, megapixels: MAX_PIXELS / 1e6 });
    return await toPicture(image);
  } catch (cause) {
    throw cause instanceof Failure ? cause : new Failure('picture_unreadable', {}, { cause });
  }
}
