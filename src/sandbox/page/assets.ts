import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import type { Reply } from '../server.ts';

const PACKAGE = new URL('../../../', import.meta.url);

const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
};

const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
  "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

function fileFor(path: string): string | undefined {
  if (path === '/' || path.startsWith('/archives/')) return 'src/sandbox/static/index.html';
  if (/^\/static\/[a-z-]+\.(css|svg)$/.test(path)) return `src/sandbox${path}`;
  if (/^\/(browser|blocks|page|workspace)\/[a-z-]+\.js$/.test(path)) return `dist/sandbox${path}`;
  return undefined;
}

export async function asset(path: string): Promise<Reply> {
  const file = fileFor(path);
  const body = file && (await readFile(new URL(file, PACKAGE)).catch(() => undefined));
  if (!file || !body) return { status: 404, body: 'Not found' };
  const headers = {
    'content-type': `${TYPES[extname(file)]}; charset=utf-8`,
    'content-security-policy': POLICY,
    'referrer-policy': 'same-origin',
    'cache-control': 'no-cache',
  };
  return { status: 200, headers, body };
}
