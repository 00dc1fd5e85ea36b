import type { Passage } from '../../source.ts';

/** A line of an email's body, and how many quotations it is inside. */
export interface Line {
  depth: number;
  text: string;
}

/** No line that introduces a quotation is longer. */
const INTRODUCTION_CHARACTERS = 300;
/** From this length, the same words are the same text whoever they stand under, as with a legal notice. */
const DISTINCTIVE_CHARACTERS = 80;

/** The line that mail programs put over a quotation. Each pattern captures the writer. */
const INTRODUCTIONS = [
  /^On .*\d:\d\d(?: ?[AaPp]\.?[Mm]\.?)?(?: (?:[A-Z]{1,3}T|UTC)[+\d:-]*| [+-]\d{4})?,? ([^<]+?),? ?(?:<[^<>]*>+ ?)?wrote:$/,
  /^On .*\d.*, ([^,<]+?) ?(?:<[^<>]*>+ ?)?wrote:$/,
  /^\d{4}[年/-].*\d:\d\d(?: [A-Z]{3}[+\d:]*)?[、, ]+([^<]+?) ?(?:<[^<>]*>+ ?(?:のメール)?|のメール|さんは書きました)[:：]$/,
  /^(?:On .*\d,? )?([^<]+?) ?(?:<[^<>]*>+ ?)?(?:wrote|writes|さんは書きました)[:：]$/,
];
/** Outlook and forwards put a block of headers over the earlier message instead. */
const FROM_FIELD = /^\*?(?:From|差出人|送信者|送信元) ?[:：]\*? *(\S.*)/i;
const OTHER_FIELD = /^\*?(?:Sent|Date|To|Cc|Subject|Reply-To|送信日時|日時|日付|宛先|件名) ?[:：]/i;
const DIVIDER =
  /^(?:[-_]{2,} ?(?:Original Message|Forwarded message|元のメッセージ|転送メッセージ)? ?[-_]*|Begin forwarded message:)$/i;

/** Splits a body into paragraphs under their writers' names. Quoted words are never given to the one who quotes. */
export function attribute(lines: Line[], sender: string): Passage[] {
  const writers = new Map([[0, sender]]);
  const passages: Passage[] = [];
  const paragraphs = paragraphsOf(lines);
  for (const [index, { depth, text }] of paragraphs.entries()) {
    const next = paragraphs[index + 1];
    const from = text.match(FROM_FIELD)?.[1];
    const hasFields = [text.split('\n', 2)[1], next?.text].some((line) => OTHER_FIELD.test(line ?? ''));
    const quoted = writerIn(text);
    const quotesNext = next !== undefined && next.depth > depth;
    if (from && hasFields) {
      writers.set(depth, nameIn(from));
      writers.delete(depth + 1);
      passages.push({ text });
    } else if (quoted && (quotesNext || /\d:\d\d/.test(text))) {
      writers.set(quotesNext ? next.depth : depth, nameIn(quoted));
      passages.push({ text: text.replace('\n', ' ') });
    } else {
      const speaker = OTHER_FIELD.test(text) && !passages.at(-1)?.speaker ? '' : writers.get(depth);
      // A quotation whose writer isn't named keeps its mark, or it would read as the sender's own words.
      passages.push(speaker ? { text, speaker } : { text: speaker === undefined ? `> ${text}` : text });
    }
  }
  return passages;
}

/** Drops what an earlier stretch of the email already says, however it was wrapped there. */
export function withoutRepeats(passages: Passage[]): Passage[] {
  const firstStretch = new Map<string, number>();
  let stretch = 0;
  let previous = '';
  return passages.filter(({ text, speaker = '' }, index) => {
    if (speaker !== passages[index - 1]?.speaker) stretch++;
    const words = text.replace(/^> |\s/g, '');
    // "Yes." may answer two questions, so a short paragraph is a repeat only by its writer and after the same words.
    const key = words.length < DISTINCTIVE_CHARACTERS ? `${previous}\n${speaker}\n${words}` : words;
    previous = speaker || text.startsWith('> ') ? words : '';
    if (!firstStretch.has(key)) firstStretch.set(key, stretch);
    return firstStretch.get(key) === stretch;
  });
}

/** A paragraph also ends where the depth changes, and around the lines that introduce an earlier message. */
function paragraphsOf(lines: Line[]): Line[] {
  const paragraphs: Line[] = [];
  let open: Line | undefined;
  for (const [index, { depth, text }] of lines.entries()) {
    if (!text.trim() || DIVIDER.test(text.trim())) {
      open = undefined;
      continue;
    }
    // Gmail wraps a long introduction over two lines.
    const introduces =
      /^(?:On |\d{4}[年/])/.test(text) && (writerIn(text) || writerIn(`${text}\n${lines[index + 1]?.text}`));
    if (open?.depth === depth && !introduces && !FROM_FIELD.test(text)) open.text += `\n${text}`;
    else {
      open = { depth, text };
      paragraphs.push(open);
    }
    if (writerIn(open.text)) open = undefined;
  }
  return paragraphs;
}

function writerIn(text: string): string | undefined {
  if (text.length > INTRODUCTION_CHARACTERS || !/(?:wrote|writes|[>ルた])[:：]$/.test(text)) return undefined;
  const line = text.replace(/\s+/g, ' ');
  return INTRODUCTIONS.map((pattern) => line.match(pattern)?.[1]).find(Boolean);
}

/** `"Vale, Ines" <ines@example.com>` gives `Vale, Ines`. An address alone stands for the name. */
function nameIn(person: string): string {
  const [name = '', address = ''] = person.slice(0, INTRODUCTION_CHARACTERS).split(/<|\[mailto:/);
  return name.replace(/["*]/g, '').trim() || address.replace(/[>\]].*/, '');
}
