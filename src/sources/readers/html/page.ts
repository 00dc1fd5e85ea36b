import { Failure } from '../../../failure.ts';
import type { Extracted } from '../../extracted.ts';
import { type Element, parseMarkup, shortTextOf } from '../markup.ts';
import { isStrayLine } from './clutter.ts';
import { readDeclarations } from './declarations.ts';
import { surveyPage } from './layout.ts';
import { readMainText } from './main-text.ts';
import { cutAtPaywall, showsPaywall } from './paywall.ts';
import { hasPaperHeadings, removeReferences } from './references.ts';
import { keepShown } from './shown.ts';
import { isBox } from './tags.ts';
import { readThread } from './thread.ts';
import { isHidden } from './visibility.ts';
import { findWall, textToSearchForWalls } from './walls.ts';

const LONGEST_HIDDEN_LABEL = 200;

/** Reads a web page's main text, or fails naming the wall that stands in its place. */
export function extractPage(html: string): Extracted {
  const root = parseMarkup(html, 'html');
  const declared = readDeclarations(root);
  keepShown(root, isSurelyHidden);
  if (hasPaperHeadings(root)) declared.genre = 'paper';
  if (declared.genre === 'paper') removeReferences(root);
  const layout = surveyPage(root, declared);
  const { title } = layout;

  const posts = readThread(layout);
  if (posts) return { title, kind: 'conversation', passages: posts };

  const everything = textToSearchForWalls(layout);
  const showsNotice = showsPaywall(layout);
  const article = readMainText(layout, showsNotice || declared.isPaid).filter(
    (text) => text !== title && !isStrayLine(text),
  );
  const wall = findWall({ article, everything, title, declared });
  if (wall) throw new Failure(wall);

  const { paragraphs, isCut } = cutAtPaywall(article, showsNotice);
  return {
    title,
    kind: declared.genre === 'paper' ? 'paper' : 'article',
    passages: paragraphs.map((text) => ({ text })),
    omitted: isCut ? [{ what: 'paywall' }] : [],
  };
}

/** A hidden box with much in it may be the page's text, waiting for a script. It is judged later, as furniture. */
function isSurelyHidden(element: Element): boolean {
  return isHidden(element) && (!isBox(element) || shortTextOf(element, LONGEST_HIDDEN_LABEL) !== undefined);
}
