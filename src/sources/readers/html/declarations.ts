import { type Element, findAll, textOf } from '../markup.ts';
import { setOf } from './tags.ts';

/** What a page says about itself for search engines and link previews. */
export interface Declarations {
  /** For sharing, then for the browser's tab. */
  titles: string[];
  genre?: Genre;
  isPaid: boolean;
  hasScripts: boolean;
  asksForPassword: boolean;
}

/** A `story` is news or a blog's post. */
export type Genre = 'paper' | 'discussion' | 'story' | 'listing' | 'product';

/** Tested in order against schema.org types, the names of `meta` tags and the Open Graph type. */
const GENRES: [Genre, RegExp][] = [
  ['paper', /^(?:(?:Medical)?ScholarlyArticle|citation_title|ltx_document)$/],
  ['discussion', /^(?:DiscussionForumPosting|QAPage)$/],
  ['listing', /^(?:CollectionPage|SearchResultsPage|product\.group)$/],
  ['story', /^(?:\w*Article|\w*BlogPosting|Recipe|article:published_time)$/],
  ['product', /^(?:Product|ProductGroup|product)$/],
];
const DECLARING = setOf('meta link title script input article');
const TYPE_IN_JSON = /"@type"\s*:\s*\[?\s*"(\w+)"/g;
const PAID = /"isAccessibleForFree" ?: ?"?false/i;
/** Some forums declare each thread an article. */
const FORUM_ADDRESS = /\/\/forums?\.|\/threads\/|(?:viewtopic|showthread)\.php/;
/** Other sites have such addresses too. */
const THREAD_ADDRESS = /\/(?:threads?|topic|t|discussions?|questions|comments|issues|forums?)\//;

export function readDeclarations(root: Element): Declarations {
  const found = findAll(root, ({ tag, attributes }) => DECLARING.has(tag) || !!attributes.itemtype);
  const meta = (name: string): string =>
    found.find(({ attributes }) => attributes.property === name)?.attributes.content ?? '';
  const scripts = found.filter(({ tag }) => tag === 'script');
  const data = scripts.filter(({ attributes }) => attributes.type === 'application/ld+json').map(textOf);
  const address =
    found.find(({ attributes }) => attributes.rel === 'canonical')?.attributes.href ?? meta('og:url');

  const types = [
    meta('og:type'),
    ...data.flatMap((json) => Array.from(json.matchAll(TYPE_IN_JSON), ([, type = '']) => type)),
    ...found.map(typeOf),
  ];
  const genre = FORUM_ADDRESS.test(address)
    ? 'discussion'
    : GENRES.find(([, pattern]) => types.some((type) => pattern.test(type)))?.[0];
  const tab = found.find(({ tag }) => tag === 'title');
  return {
    titles: [meta('og:title'), textOf(tab ?? '')],
    genre: genre ?? (THREAD_ADDRESS.test(address) ? 'discussion' : undefined),
    isPaid: scripts.some((script) => PAID.test(textOf(script))),
    hasScripts: scripts.length > 0,
    asksForPassword: found.some(({ attributes }) => attributes.type === 'password'),
  };
}

function typeOf({ tag, attributes }: Element): string {
  if (tag === 'meta') return attributes.property ?? attributes.name ?? '';
  // Papers converted from LaTeX say so only in a class.
  return attributes.itemtype?.split('/').at(-1) ?? attributes.class?.split(' ')[0] ?? '';
}
