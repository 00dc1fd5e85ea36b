import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface Site {
  url: string;
  host: string;
  /** HTML by path, or `null` for a page that never answers. Any other path is a 404. */
  pages: Record<string, string | null>;
  requests: IncomingMessage[];
  close(): void;
}

/** A text, whose first paragraph is its title, as a web page. */
export function htmlOf(text: string): string {
  const [title, ...paragraphs] = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').split(/\n\n+/);
  const body = paragraphs.map((paragraph) => `<p>${paragraph}</p>`).join('\n');
  return `<!doctype html><title>${title}</title><nav><a href="/">Home</a></nav><article><h1>${title}</h1>${body}</article>`;
}

export async function startSite(pages: Site['pages'] = {}): Promise<Site> {
  const requests: IncomingMessage[] = [];
  const server = createServer((request, response) => {
    requests.push(request);
    const page = pages[request.url ?? ''];
    if (page === null) return;
    response
      .writeHead(page ? 200 : 404, { 'content-type': 'text/html; charset=utf-8' })
      .end(page ?? 'Not here');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url: `http://${host}`, host, pages, requests, close: () => server.close().closeAllConnections() };
}
