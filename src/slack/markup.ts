import { isBrief } from '../text/length.ts';

export interface Link {
  kind: 'link';
  url: string;
  label?: string;
}

type Segment =
  { kind: 'text'; text: string } | Link | { kind: 'user' | 'channel'; id: string; label?: string };

const TOKEN = /<([@#!]|[a-z][a-z\d+.-]{0,30}:)([^<>|]*)(?:\|([^<>]*))?>/gi;
// Japanese runs on without a space, so it counts only from the start of a path segment or a value, up to を.
const BARE_LINK =
  /https?:\/\/(?:(?<=[/=])(?:(?!を)[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\w])+|[\p{sc=Latin}\p{sc=Cyrillic}\w\-.~:/?#[\]@!$&'()*+,;=%])+/giu;
const ENTITIES: Record<string, string> = { '&lt;': '<', '&gt;': '>', '&amp;': '&' };

const decode = (text: string): string =>
  text.replace(/&(?:lt|gt|amp);/g, (entity) => ENTITIES[entity] ?? entity);

/** Splits `text` at each match, keeping what lies between. */
function split(
  text: string,
  pattern: RegExp,
  onMatch: (match: RegExpExecArray) => Segment[],
  between: (text: string) => Segment[],
): Segment[] {
  const parts: Segment[][] = [];
  let end = 0;
  for (const match of text.matchAll(pattern)) {
    parts.push(between(text.slice(end, match.index)), onMatch(match));
    end = match.index + match[0].length;
  }
  return [...parts, between(text.slice(end))].flat();
}

const plain = (text: string): Segment[] => (text ? [{ kind: 'text', text }] : []);

/** Punctuation that ends the sentence, or closes a bracket around the link, is not part of it. */
function bareLink([found]: RegExpExecArray): Segment[] {
  const trailing = found.includes('(') ? ".,;:!?'*]" : ".,;:!?'*])";
  let end = found.length;
  while (trailing.includes(found.charAt(end - 1))) end--;
  return [{ kind: 'link', url: found.slice(0, end) }, ...plain(found.slice(end))];
}

function token([, sigil = '', target = '', rawLabel]: RegExpExecArray): Segment[] {
  const label = rawLabel && decode(rawLabel);
  if (sigil === '@') return [{ kind: 'user', id: target, label }];
  if (sigil === '#') return [{ kind: 'channel', id: target, label }];
  if (sigil === '!') return plain(label || `@${target.split('^')[0]}`);
  if (/^https?:$/i.test(sigil)) return [{ kind: 'link', url: decode(sigil + target), label }];
  return plain(label || decode(sigil + target));
}

/** Reads a message's or a command's text, whether or not Slack escaped it. */
export function parseMarkup(markup: string): Segment[] {
  return split(markup, TOKEN, token, (text) => split(decode(text), BARE_LINK, bareLink, plain));
}

/** Stands for each character of a link, a mention or an emoji in masked markup. */
export const MASK = '□';

const EMOJI = /(?<![\w:]):[a-z\d_+-]{1,40}:(?::skin-tone-\d:)?/g;

const NOT_WORDS = new RegExp([TOKEN, BARE_LINK, EMOJI].map(({ source }) => source).join('|'), 'giu');

/** Replaces each link, mention and emoji. */
export const replaceMasked = (markup: string, replace: (hidden: string) => string): string =>
  markup.replace(NOT_WORDS, replace);

/** Hides all but the person's own words, in one width and with one apostrophe. Positions stay as they were. */
export function maskMarkup(markup: string): string {
  return replaceMasked(markup, (hidden) => MASK.repeat(hidden.length))
    .replace(/[！-～\u3000\u00a0]/g, (character) => character.normalize('NFKC'))
    .replaceAll('’', "'");
}

export const linksIn = (markup: string): Link[] => parseMarkup(markup).filter((part) => part.kind === 'link');

/** Whether Slack made this link by itself, from a word such as “Socket.io”. */
export const isBareDomain = ({ url, label }: Link): boolean =>
  url === `http://${label}` && !label?.includes('/');

export const idsIn = (markup: string, kind: 'user' | 'channel'): string[] =>
  parseMarkup(markup).flatMap((segment) => (segment.kind === kind ? [segment.id] : []));

export const escapeMarkup = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

/** Whether a message is too short to be a source itself, and so is about something else. */
export const hasFewWords = (markup: string): boolean => isBrief(maskMarkup(markup).replaceAll(MASK, ' '));

/** The text as a reader saw it. */
export function toPlainText(markup: string, names?: Map<string, string | undefined>): string {
  return parseMarkup(markup)
    .map((segment) => {
      if (segment.kind === 'text') return segment.text;
      if (segment.kind === 'link') return segment.label || segment.url;
      if (segment.kind === 'channel') return `#${segment.label || 'channel'}`;
      return `@${names?.get(segment.id) ?? segment.label ?? 'someone'}`;
    })
    .join('');
}
