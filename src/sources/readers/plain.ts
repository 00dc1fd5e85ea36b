import { speakerOf } from '../../text/sentences.ts';
import type { Extracted } from '../extracted.ts';
import { toPassages } from '../passages.ts';
import { checkLength } from '../size.ts';
import type { Passage } from '../source.ts';

/** What stands before a colon in changelogs, logs and forms, and is nobody's name. */
const LABEL =
  /^(?:(?:feat|fix|chore|docs|test|perf|refactor)(?:\(.*)?|added|changed|fixed|removed|note|tip|example|warn(?:ing)?|error|info|debug|name|title|date|from|to|subject|status|type|description|(?:step )?\d+)$/i;
const FEWEST_MESSAGES = 3;

/** Reads plain text as paragraphs, or as messages if it is a chat that was copied as "Name: text". */
export function readPlain(text: string): Extracted {
  checkLength(text);
  const unified = text.replace(/\r\n?/g, '\n');
  const messages = readChat(unified);
  return messages ? { kind: 'conversation', passages: messages } : { passages: toPassages(unified) };
}

/** In a chat, people take turns: someone speaks again after another has. */
function readChat(text: string): Passage[] | undefined {
  const lines = text.split('\n').filter((line) => /\S/.test(line));
  const messages: Passage[] = [];
  for (const line of lines) {
    const speaker = speakerOf(line);
    const last = messages.at(-1);
    if (speaker && !LABEL.test(speaker)) messages.push({ speaker, text: line.slice(speaker.length + 1) });
    else if (last) last.text += `\n${line}`;
    else messages.push({ text: line });
  }
  const speakers = messages.flatMap(({ speaker }) => speaker ?? []);
  const turns = speakers.filter((speaker, at) => speaker !== speakers[at - 1]);
  const isChat = speakers.length >= Math.max(FEWEST_MESSAGES, lines.length / 3);
  return isChat && new Set(turns).size < turns.length ? messages : undefined;
}
