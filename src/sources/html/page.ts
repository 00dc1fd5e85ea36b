import { Failure } from '../../failure.ts';
import type { Extracted } from '../extracted.ts';
import { findAll, parseMarkup, removeAll, textOf } from '../markup.ts';
import { isolateArticle } from './article.ts';
import { paragraphsOf } from './plain-text.ts';
import { isNeverRead } from './tags.ts';
import { declaredTitles, findTitle } from './title.ts';
import { findWall } from './walls.ts';

const ADVERT_LABEL =
  /^(?:advert(?:isement)?s?|sponsored(?: links?| content)?|広告|スポンサー(?:ド)?リンク|PR)$/i;

/** Reads a web page's main text, or fails naming the wall that stands in its place. */
export function extractPage(html: string): Extracted {
  const root = parseMarkup(html, 'html');
  const declared = declaredTitles(root);
  const scripts = findAll(root, ({ tag }) => tag === 'script').map(textOf);
  removeAll(root, isNeverRead);
  const title = findTitle(root, declared);
  const everything = [...declared, ...paragraphsOf(root)];

  const element = isolateArticle(root);
  removeAll(element, (child) => child === title.heading);
  const article = paragraphsOf(element).filter((text) => text !== title.text && !ADVERT_LABEL.test(text));

  const wall = findWall({ article, everything, scripts });
  if (wall) throw new Failure(wall);
  return { title: title.text, text: article.join('\n\n') };
}
