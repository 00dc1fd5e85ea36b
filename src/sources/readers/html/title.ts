import { type Element, findAll, lineage } from '../markup.ts';
import type { Furniture } from './furniture.ts';
import { toPlainText } from './plain-text.ts';

const SITE_NAME = /(?: [|–—·»-] |｜)[^|｜–—·»]{1,40}$/;

interface Title {
  text?: string;
  /** The heading that shows it, if one does. */
  heading?: Element;
}

/** Declared titles often carry the site's name too. The heading that they contain is the title without it. */
export function findTitle(root: Element, declaredTitles: string[], furniture: Furniture): Title {
  const declared = declaredTitles.map(oneLine).filter(Boolean);
  const headings = findAll(root, ({ tag }) => tag === 'h1' || tag === 'h2')
    .filter(
      (heading) =>
        !lineage(heading)
          .slice(0, 4)
          .some((outer) => furniture.get(outer) === 'sure'),
    )
    .map((heading) => ({ heading, text: oneLine(toPlainText(heading)) }));
  const titles = declared.map((title) => title.toLowerCase());
  const matches = headings.filter(({ text }) =>
    titles.some((title) => text.length > title.length / 4 && title.includes(text.toLowerCase())),
  );
  // Where the site's name is a heading too, it comes first.
  const match = matches.find(({ text }) => text !== matches[0]?.text) ?? matches[0];
  if (match) return match;
  const [title] = declared;
  if (!title) return headings.find(({ heading }) => heading.tag === 'h1') ?? {};
  const bare = title.replace(SITE_NAME, '');
  return { text: bare.length > title.length / 2 ? bare : title };
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}
