import type { Leaf, Prose } from './schema.ts';

const STYLES = { '*': 'bold', _: 'italic', '~': 'strike' } as const;

// A style needs a word boundary on each side, so `これは*重要*です` keeps its asterisks, as in Slack.
const TOKEN =
  /<([^<>]+)>|```([^`]+)```|`([^`\n]+)`|(?<![\p{L}\p{N}])(\*[^*\n]+\*|_[^_\n]+_|~[^~\n]+~)(?![\p{L}\p{N}])/gu;

export function parseMrkdwn(markup: string, style?: Leaf['style']): Leaf[] {
  const styled = style && { style };
  const literal = (text: string): Leaf[] => (text ? [{ type: 'text', text: decode(text), ...styled }] : []);
  const runs: Leaf[][] = [];
  let end = 0;
  for (const match of markup.matchAll(TOKEN)) {
    const [whole, reference, fenced, code = fenced] = match;
    runs.push(literal(markup.slice(end, match.index)));
    end = match.index + whole.length;
    if (reference) runs.push([{ ...parseReference(reference), ...styled }]);
    else if (code) runs.push([{ type: 'text', text: decode(code), style: { ...style, code: true } }]);
    else
      runs.push(
        parseMrkdwn(whole.slice(1, -1), { ...style, [STYLES[whole[0] as keyof typeof STYLES]]: true }),
      );
  }
  return [...runs.flat(), ...literal(markup.slice(end))];
}

export function leavesOf({ type, text }: Prose): Leaf[] {
  return type === 'mrkdwn' ? parseMrkdwn(text) : [{ type: 'text', text }];
}

function parseReference(reference: string): Leaf {
  const [target = '', ...label] = decode(reference).split('|');
  const name = target.slice(1);
  if (target.startsWith('@')) return { type: 'user', user_id: name };
  if (target.startsWith('#')) return { type: 'channel', channel_id: name };
  if (target.startsWith('!')) {
    const everyone = name === 'here' || name === 'channel' || name === 'everyone';
    return everyone ? { type: 'broadcast', range: name } : { type: 'text', text: label.join('|') || name };
  }
  return { type: 'link', url: target, ...(label.length > 0 && { text: label.join('|') }) };
}

function decode(markup: string): string {
  return markup.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&');
}
