import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { parseHTML } from 'linkedom';

/** Puts each article into a saved page, in place of that page's own text, so that it costs what a real page costs. */
export function intoPages(data: string, articles: string[]): string[] {
  const folder = join(data, 'pages/html');
  const names = readdirSync(folder).sort();
  return articles.map((text, index) => {
    const { document } = parseHTML(gunzipSync(readFileSync(join(folder, names[index] ?? ''))).toString());
    for (const element of document.querySelectorAll('p, article, main, noscript')) element.remove();
    for (const element of document.querySelectorAll('body :not(script, style)')) {
      for (const node of element.childNodes)
        if (node.nodeName === '#text') node.textContent = node.textContent?.slice(0, 20) ?? '';
    }
    const article = document.createElement('article');
    for (const paragraph of text.match(/(?:.*?(?:[.!?]\s|$)){1,3}/gs) ?? []) {
      article.appendChild(document.createElement('p')).textContent = paragraph;
    }
    document.body.prepend(article);
    return document.toString();
  });
}
