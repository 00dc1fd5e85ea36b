import { exactWords } from '../../../text/length.ts';
import type { Element } from '../markup.ts';
import { isMostlyPictures, SPARSE } from '../pictures.ts';
import type { Box, TextBox } from './reading-order.ts';
import { child, descendants } from './xml.ts';

/** What a shape shows, and where. */
export interface Content extends TextBox {
  isTitle: boolean;
  isPicture: boolean;
}

/** A picture that most of the text is written on is a background, and one beside the deck's title is decoration. */
export function reliesOnPictures(slide: Element, contents: Content[], whole: Box): boolean {
  const wordsIn = (boxes: TextBox[]): number =>
    exactWords(boxes.flatMap(({ paragraphs }) => paragraphs).join(' '));
  const words = wordsIn(contents);
  if (words > SPARSE.slide.words) return false;
  if (words === 0 && child(slide, 'cSld', 'bg', 'bgPr', 'blipFill')) return true;
  if (words > 0 && descendants(slide, 'ph').some(({ attributes }) => attributes.type === 'ctrTitle'))
    return false;
  const texts = [...contents.entries()].filter(([, box]) => wordsIn([box]) > 0);
  const shares = contents.flatMap((picture, layer) => {
    if (!picture.isPicture) return [];
    const writtenOn = texts.flatMap(([at, box]) => (at >= layer && isCentredOn(box, picture) ? box : []));
    return wordsIn(writtenOn) > words / 2
      ? []
      : (picture.width * picture.height) / (whole.width * whole.height);
  });
  return isMostlyPictures('slide', shares, words);
}

function isCentredOn({ x, y, width, height }: Box, under: Box): boolean {
  const [across, down] = [x + width / 2 - under.x, y + height / 2 - under.y];
  return across >= 0 && across <= under.width && down >= 0 && down <= under.height;
}
