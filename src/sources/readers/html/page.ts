import { Failure } from '../../../failure.ts';
import type { Extracted } from '../../extracted.ts';
import { findAll, parseMarkup, removeAll, shortTextOf, textOf } from '../markup.ts';
import { isolateArticle } from './article.ts';
import { findFurniture } from './furniture.ts';
import { paragraphsOf } from './plain-text.ts';
import { keepShown } from './shown.ts';
import { isBox } from './tags.ts';
import { declaresDiscussion } from './thread.ts';
import { declaredTitles, findTitle } from './title.ts';
import { isHidden } from './visibility.ts';
import { findWall } from './walls.ts';

const ADVERT_LABEL =
  /^(?:advert(?:isement)?s?|sponsored(?: links?| content)?|広告|スポンサー(?:ド)?リンク|PR)$/i;

/** Reads a web page's main text, or fails naming the wall that stands in its place. */
export function extractPage(html: string): Extracted {
  const root = parseMarkup(html, 'html');
  const declared = declaredTitles(root);
  const scripts = findAll(root, ({ tag }) => tag === 'script').map(textOf);
  const asksForPassword = findAll(root, ({ attributes }) => attributes.type === 'password').length > 0;
  // A hidden box with much in it may be the page's text, waiting for a script. It counts as furniture instead.
  keepShown(
    root,
    (element) => isHidden(element) && !(isBox(element) && shortTextOf(element, 200) === undefined),
  );
  const furniture = findFurniture(root);
  const title = findTitle(root, declared, furniture);
  const everything = [...declared, ...paragraphsOf(root)];

  const element = isolateArticle(root, furniture, {
    title: title.heading,
    isDiscussion: declaresDiscussion(root, scripts),
  });
  removeAll(element, (child) => child === title.heading);
  const article = paragraphsOf(element).filter((text) => text !== title.text && !ADVERT_LABEL.test(text));

  const wall = findWall({ article, everything, scripts, asksForPassword });
  if (wall) throw new Failure(wall);
  return { title: title.text, kind: 'article', passages: article.map((text) => ({ text })) };
}
