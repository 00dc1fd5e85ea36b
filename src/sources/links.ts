import { unescape as decodePercents } from 'node:querystring';
import { Failure } from '../failure.ts';

const VIDEO_HOST =
  /^(?:(?:www|m|music|player)\.)?(?:youtube\.com|youtube-nocookie\.com|youtu\.be|vimeo\.com|tiktok\.com|nicovideo\.jp)$/;
const ARXIV_HOST = /^(?:(?:www|export)\.)?arxiv\.org$/;

/** Accepts http and https only, and no `user:password@`, which would end up on the card. */
export function parseLink(link: string, base?: string): URL {
  const url = URL.parse(link, base);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) throw new Failure('bad_link');
  return url;
}

/** Where the text that a person means by this link is: the paper, for an arXiv abstract. */
export function locateText(link: string): string {
  const url = parseLink(link);
  if (VIDEO_HOST.test(url.hostname)) throw new Failure('unsupported_media');
  const paper = ARXIV_HOST.test(url.hostname) && url.pathname.match(/^\/abs\/(.+?)\/?$/)?.[1];
  return paper ? `https://arxiv.org/pdf/${paper}` : url.href;
}

/** The last part of the path, or the host when there is none. */
export function nameInLink(link: string): string {
  const { pathname, hostname } = new URL(link);
  return decodePercents(pathname.split('/').findLast(Boolean) ?? hostname);
}
