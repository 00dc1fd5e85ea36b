import type { Extracted } from '../../extracted.ts';
import { findAll, parseMarkup } from '../markup.ts';
import { paragraphsOf, toPlainText } from './plain-text.ts';
import { keepShown } from './shown.ts';

/** Reads all that a piece of HTML shows, such as an email's body or a canvas. Its title is its first `h1`. */
export function extractFragment(html: string): Extracted {
  const root = parseMarkup(html, 'html');
  keepShown(root);
  const [heading] = findAll(root, ({ tag }) => tag === 'h1');
  return { title: heading && toPlainText(heading), passages: paragraphsOf(root).map((text) => ({ text })) };
}
