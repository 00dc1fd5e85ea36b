import type { Leaf, Prose, RichPart } from './schema.ts';

const STYLES = { '*': 'bold', _: 'italic', '~': 'strike' } as const;

// A style needs a word boundary on each side, so `これは*重要*です` keeps its asterisks, as in Slack.
const TOKEN =
  /<([^<>]+)>|```([^`]+)```|`([^`\n]+)`|(?<![\p{L}\p{N}])(\*[^*\n]+\*|_[^_\n]+_|~[^~\n]+~)(?![\p{L}\p{N}])/gu;

const REFERENCE = /<([^<>]+)>/g;
const LINE_MARK =
  /^(?:(?<quote>&gt; ?)|(?<indent>(?: {4}){0,8})(?:[•◦] |(?<number>[1-9]\d{0,2})\. ))(?=.*\S)/;

/** The parts of the `rich_text` block that Slack sends beside a person's text. */
export function toRichText(markup: string): RichPart[] {
  const pieces = markup.split(/```([^`]+)```\n?/);
  return pieces.flatMap((piece, index): RichPart[] => {
    if (index % 2 === 0) return parseLines(piece);
    const elements = parseMrkdwn(piece.replace(/^\n|\n$/g, ''), undefined, REFERENCE);
    return elements.length > 0 ? [{ type: 'rich_text_preformatted', elements }] : [];
  });
}

function parseLines(markup: string): RichPart[] {
  // Neighbouring lines of one kind and depth make one part.
  const runs: { kind: string; indent: number; offset: number; lines: string[] }[] = [];
  for (const line of markup.split(/(?<=\n)/).filter(Boolean)) {
    const mark = LINE_MARK.exec(line);
    const { quote, indent: spaces = '', number } = mark?.groups ?? {};
    const kind = !mark ? 'section' : quote ? 'quote' : number ? 'ordered' : 'bullet';
    const indent = spaces.length / 4;
    const last = runs.at(-1);
    const offset = Number(number ?? 1) - 1;
    const continues =
      last?.kind === kind &&
      last.indent === indent &&
      (!number || offset === last.offset + last.lines.length);
    if (!continues) runs.push({ kind, indent, offset, lines: [] });
    runs.at(-1)?.lines.push(line.slice(mark?.[0].length));
  }
  const section = (text: string) => ({ type: 'rich_text_section', elements: parseMrkdwn(text) }) as const;
  return runs.map(({ kind, indent, offset, lines }): RichPart => {
    if (kind === 'section') return section(lines.join(''));
    if (kind === 'quote') return { ...section(lines.join('').trimEnd()), type: 'rich_text_quote' };
    return {
      type: 'rich_text_list',
      style: kind === 'ordered' ? 'ordered' : 'bullet',
      indent,
      ...(offset > 0 && { offset }),
      elements: lines.map((line) => section(line.trimEnd())),
    };
  });
}

/** Code has links and mentions but no styles, so it is parsed with fewer `tokens`. */
export function parseMrkdwn(markup: string, style?: Leaf['style'], tokens = TOKEN): Leaf[] {
  const styled = style && { style };
  const literal = (text: string): Leaf[] => (text ? [{ type: 'text', text: decode(text), ...styled }] : []);
  const runs: Leaf[][] = [];
  let end = 0;
  for (const match of markup.matchAll(tokens)) {
    const [whole, reference, fenced, code = fenced] = match;
    runs.push(literal(markup.slice(end, match.index)));
    end = match.index + whole.length;
    if (reference) runs.push([{ ...parseReference(reference), ...styled }]);
    else if (code) runs.push(parseMrkdwn(code, { ...style, code: true }, REFERENCE));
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
