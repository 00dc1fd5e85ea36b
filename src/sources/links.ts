import { unescape as decodePercents } from 'node:querystring';
import { Failure } from '../failure.ts';
import type { FailureCode } from '../phrases/failures.ts';

/** Where the text that a person means by a link is. */
export interface Location {
  url: string;
  kind?: 'paper';
  /** What to say when the site withholds the file, or sends its sign-in page instead. */
  ifPrivate?: FailureCode;
}

const VIDEO_HOST =
  /^(?:(?:www|m|music|player)\.)?(?:youtube\.com|youtube-nocookie\.com|youtu\.be|vimeo\.com|tiktok\.com|nicovideo\.jp)$/;

/** Pages that stand for a document, by host and path. `$1` and `$2` in `url` are what the pattern captured. */
const DOCUMENT_PAGES: (Location & { page: RegExp; keep?: string })[] = [
  { page: /^(?:export\.)?arxiv\.org\/(?:abs|pdf)\/(.+)$/, url: 'https://arxiv.org/pdf/$1', kind: 'paper' },
  {
    page: /^(?:huggingface|hf)\.co\/papers\/(\d{4}\.\d{4,5}(?:v\d+)?)$/,
    url: 'https://arxiv.org/pdf/$1',
    kind: 'paper',
  },
  {
    page: /^aclanthology\.org\/(\d{4}\.[a-z\d]+-[a-z\d]+\.\d+|[A-Z]\d\d-\d{4})(?:\.pdf)?$/,
    url: 'https://aclanthology.org/$1.pdf',
    kind: 'paper',
  },
  {
    page: /^openreview\.net\/(?:forum|pdf)$/,
    url: 'https://openreview.net/pdf',
    keep: 'id',
    kind: 'paper',
    ifPrivate: 'private_paper',
  },
  {
    page: /^github\.com\/([^/]+\/[^/]+)\/(?:blob|raw)\/(.+)$/,
    url: 'https://raw.githubusercontent.com/$1/$2',
    ifPrivate: 'private_github_file',
  },
  {
    page: /^docs\.google\.com\/(?:a\/[^/]+\/)?document\/(?:u\/\d+\/)?d\/([\w-]{10,})(?:\/.*)?$/,
    url: 'https://docs.google.com/document/d/$1/export?format=docx',
    keep: 'resourcekey',
    ifPrivate: 'private_google_file',
  },
  {
    page: /^docs\.google\.com\/(?:a\/[^/]+\/)?presentation\/(?:u\/\d+\/)?d\/([\w-]{10,})(?:\/.*)?$/,
    url: 'https://docs.google.com/presentation/d/$1/export?format=pptx',
    keep: 'resourcekey',
    ifPrivate: 'private_google_file',
  },
];

/** Accepts http and https only, and no `user:password@`, which would end up on the card. */
export function parseLink(link: string, base?: string): URL {
  const url = URL.parse(link, base);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) throw new Failure('bad_link');
  return url;
}

/** Finds the document that a link stands for, such as the paper behind an abstract. Other links stay as they are. */
export function locateText(link: string): Location {
  const url = parseLink(link);
  const address = url.host.replace(/^www\./, '') + url.pathname.replace(/\/$/, '');
  if (VIDEO_HOST.test(url.hostname)) throw new Failure('unsupported_media');
  if (address.startsWith('docs.google.com/spreadsheets/')) throw new Failure('unsupported_spreadsheet');
  const known = DOCUMENT_PAGES.find(({ page }) => page.test(address));
  if (!known) return { url: url.href };

  const { page, keep, ...location } = known;
  const document = new URL(address.replace(page, location.url));
  const value = keep && url.searchParams.get(keep);
  if (value) document.searchParams.set(keep, value);
  return { ...location, url: document.href };
}

/** The name that the server gives a file, else the last part of the path, else the host. */
export function nameOfDownload(link: string, disposition = ''): string {
  const { pathname, hostname } = new URL(link);
  const given =
    disposition.match(/filename\*=utf-8''([^;]+)/i) ??
    disposition.match(/filename="?([ !#-:<-~]+)(?:[";]|$)/i);
  return decodePercents(given?.[1] ?? pathname.split('/').findLast(Boolean) ?? hostname);
}
