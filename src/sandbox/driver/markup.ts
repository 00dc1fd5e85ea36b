import { Directory, handleOf } from '../workspace/directory.ts';

// Japanese has no spaces to end an address. It is part of one only as a name that starts a path segment or a
// value, as in /wiki/東京, and a particle is not a name.
const JAPANESE = String.raw`\u3000-\u30ff\u3400-\u9fff\uff00-\uffef`;
const JAPANESE_NAME = String.raw`(?<=[/=#_])(?![\u3041-\u3096])[々\u3041-\u3091\u3093-\u30ff\u3400-\u9fff]+`;
const URL_REST = String.raw`(?:\([^\s()<>|]{0,200}\)|[^\s()<>|"\x60${JAPANESE}]|${JAPANESE_NAME})+(?<![.,;:!?'*~])`;
const TOKEN = new RegExp(
  [
    String.raw`\[(?<label>[^\[\]\n]{1,300})\]\((?<labelled>https?://${URL_REST})\)`,
    `(?<url>https?://${URL_REST})`,
    String.raw`(?<![\w@./-])(?<domain>(?:[a-z\d-]{1,63}\.){1,8}(?:com|org|net|io|dev|jp)\b(?:/${URL_REST})?)`,
    String.raw`(?<!\w)(?<name>[@#][\w-]+)`,
    '[&<>]',
  ].join('|'),
  'gi',
);

function escapeMarkup(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

/** What Slack makes of typed text. `[label](url)` is a labelled link. In a command, mentions carry names. */
export function toMarkup(typed: string, place: 'message' | 'command', directory = new Directory()): string {
  return typed.replace(TOKEN, (token, ...rest) => {
    const { label, labelled, url, domain, name }: Record<string, string | undefined> = rest.at(-1);
    if (name) return mention(name.toLowerCase(), place, directory) ?? token;
    if (labelled) return `<${escapeMarkup(`${labelled}|${label}`)}>`;
    if (domain) return `<${escapeMarkup(`http://${domain}|${domain}`)}>`;
    return url ? `<${escapeMarkup(url)}>` : escapeMarkup(token);
  });
}

function mention(
  typed: string,
  place: 'message' | 'command',
  { users, conversations }: Directory,
): string | undefined {
  if (['@here', '@channel', '@everyone'].includes(typed)) return `<!${typed.slice(1)}>`;
  const user = users.find(({ name }) => `@${handleOf(name)}` === typed);
  if (user) return place === 'command' ? `<@${user.id}|${typed.slice(1)}>` : `<@${user.id}>`;
  const channel = conversations.find(({ name, type }) => type !== 'im' && `#${name}` === typed);
  return channel && `<#${channel.id}|${channel.name}>`;
}
