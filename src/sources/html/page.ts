import { Readability } from '@mozilla/readability';
import { parseHTML } from 'linkedom';
import { parse, serialize } from 'parse5';
import type { Extract } from '../extract.ts';

export function extractPage(html: string): Extract {
  const { document } = parseHTML(serialize(parse(html)));
  for (const block of document.querySelectorAll('p,li,h1,h2,h3,tr,pre')) block.append('\n\n');
  const article = new Readability(document).parse();
  return { title: article?.title || undefined, text: article?.textContent ?? '' };
}
