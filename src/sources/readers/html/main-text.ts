import { type Element, findAll, lineage } from '../markup.ts';
import { isolateArticle } from './article.ts';
import type { Layout } from './layout.ts';
import { countLetters } from './measure.ts';
import { paragraphsOf } from './plain-text.ts';
import { isHidden } from './visibility.ts';
import { readWhole, type Whole } from './whole.ts';

// Amounts are in letters.

/** About two paragraphs. With less prose than this in any one box, a page is not built around an article. */
const SMALLEST_CORE = 350;
/** A caption or a motto. */
const SCRAP = 200;
/** Above a long list, a text this short is its introduction. */
const LONGEST_INTRODUCTION = 1000;
const MANY_PRICES = 8;
const PRICE = /\p{Sc} ?\d|\d ?[円€]/u;

interface Article {
  paragraphs: string[];
  letters: number;
  prose: number;
}

/** A page's article if it is built around one, and otherwise all of its content. */
export function readMainText(layout: Layout, isPaid: boolean): string[] {
  const { root, core, genre, heading, measure } = layout;
  const isStory = genre === 'story' || genre === 'paper';
  const { prose: coreProse } = measure(core);
  // What surrounds a teaser must not make up for the article that is missing.
  const isTeaser = isPaid && (isStory || (genre !== 'listing' && coreProse > SCRAP));
  const isPlainlyStory = isStory && coreProse > Math.max(measure(root).prose / 2, SMALLEST_CORE);
  // Isolating the article prunes the tree, so this comes first.
  const whole = isTeaser || isPlainlyStory ? undefined : readWhole(layout);

  const { element, prose } = isolateArticle(layout);
  const paragraphs = paragraphsOf(element, new Set(heading && [heading]));
  const article = { paragraphs, prose, letters: countLetters(paragraphs.join('')) };
  if (!whole?.letters) return paragraphs;
  const isTooLittle = isStory ? missesStory(article, whole, layout) : missesContent(article, whole, layout);
  return isTooLittle ? whole.paragraphs : paragraphs;
}

/** A page that calls itself a story is believed, unless most of its text lies elsewhere. */
function missesStory({ letters, prose }: Article, whole: Whole, layout: Layout): boolean {
  const isScrap =
    letters < SCRAP || (isCoreFurniture(layout) && layout.measure(layout.core).prose < SMALLEST_CORE);
  return (
    whole.ownProse - prose > Math.max(letters, SMALLEST_CORE) || (isScrap && whole.letters > letters * 2)
  );
}

function missesContent(article: Article, whole: Whole, layout: Layout): boolean {
  const { core, genre, heading, measure } = layout;
  const { letters, prose } = article;
  const gain = whole.letters / letters;

  const isCoreStray = isCoreFurniture(layout) && whole.letters > SMALLEST_CORE;
  const isShortArticle = measure(core).nearProse > SCRAP && isInLoneArticle(core);
  const isCoreWeak =
    !isShortArticle && measure(core).nearProse < SMALLEST_CORE && gain > (whole.isMain ? 1 : 1.3);
  // Without a `main`, more of what lies around a titled text is the site's own chatter.
  const hasMoreSections = whole.ownProse - prose > letters * (heading && !whole.isMain ? 0.5 : 0.25);
  if (genre === 'listing' || isCoreStray || isCoreWeak || hasMoreSections) return true;
  if (genre === 'product' || isShortArticle) return false;

  const introducesList = whole.isMain && letters < LONGEST_INTRODUCTION && gain > 1.5;
  return introducesList || countPrices(whole.paragraphs) - countPrices(article.paragraphs) >= MANY_PRICES;
}

/** As when the longest text is in one teaser among many, or in the footer. */
function isCoreFurniture({ core, furniture }: Layout): boolean {
  return lineage(core).some((outer) => furniture.get(outer) === 'sure' && !isHidden(outer));
}

/** A listing has `article` elements too, but side by side. */
function isInLoneArticle(core: Element): boolean {
  const article = lineage(core)
    .slice(0, 3)
    .find(({ tag }) => tag === 'article');
  const list = article?.parent?.parent ?? article?.parent;
  return !!list && findAll(list, ({ tag }) => tag === 'article').length < 3;
}

function countPrices(paragraphs: string[]): number {
  return paragraphs.filter((text) => text.length < SCRAP && PRICE.test(text)).length;
}
