export type Segment =
  | { kind: 'text'; text: string }
  | { kind: 'link'; url: string; label?: string }
  | { kind: 'user'; id: string; label?: string };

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
  if (sigil === '#') return plain(`#${label || 'channel'}`);
  if (sigil === '!') return plain(label || `@${target.split('^')[0]}`);
  if (/^https?:$/i.test(sigil)) return [{ kind: 'link', url: decode(sigil + target), label }];
  return plain(label || decode(sigil + target));
}

/** Reads a message's or a command's text, whether or not Slack escaped it. */
export function parseMarkup(markup: string): Segment[] {
  return split(markup, TOKEN, token, (text) => split(decode(text), BARE_LINK, bareLink, plain));
}

/** Hides links and mentions, so that nothing inside them is taken for the person's own words. Keeps the length. */
export function maskMarkup(markup: string): string {
  const mask = (found: string): string => '□'.repeat(found.length);
  return markup.replace(TOKEN, mask).replace(BARE_LINK, mask);
}

/** The text as a reader saw it. */
export function toPlainText(segments: Segment[], nameOf?: (user: string) => string | undefined): string {
  return segments
    .map((segment) => {
      if (segment.kind === 'user') return `@${nameOf?.(segment.id) ?? segment.label ?? 'someone'}`;
      return segment.kind === 'link' ? segment.label || segment.url : segment.text;
    })
    .join('');
}
