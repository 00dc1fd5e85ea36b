import { type Element, findAll, textOf } from '../markup.ts';
import { toPlainText } from './plain-text.ts';

const SITE_NAME = /(?: [|–—·»-] |｜)[^|｜–—·»]{1,40}$/;

/** What the page calls itself in its head: for sharing, then for the browser's tab. */
export function declaredTitles(root: Element): string[] {
  const shared = findAll(root, ({ tag, attributes }) => tag === 'meta' && attributes.property === 'og:title');
  const tabs = findAll(root, ({ tag, parent }) => tag === 'title' && parent?.tag !== 'svg');
  return [shared[0]?.attributes.content ?? '', textOf(tabs[0] ?? '')].map(oneLine).filter(Boolean);
}

export interface Title {
  text?: string;
  /** The heading that shows it, if one does. */
  heading?: Element;
}

/** Declared titles often carry the site's name too. The heading that they contain is the title without it. */
export function findTitle(root: Element, declared: string[]): Title {
  const headings = findAll(root, ({ tag }) => tag === 'h1' || tag === 'h2').map((heading) => ({
    heading,
    text: oneLine(toPlainText(heading)),
  }));
  const [match] = headings
    .filter(({ text }) => declared.some((title) => title.includes(text) && text.length > title.length / 3))
    .sort((a, b) => b.text.length - a.text.length);
  if (match) return match;
  const first = headings.find(({ heading }) => heading.tag === 'h1');
  const [title] = declared;
  if (!title) return first ?? {};
  const bare = title.replace(SITE_NAME, '');
  return { text: bare.length > title.length / 2 ? bare : title };
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}
