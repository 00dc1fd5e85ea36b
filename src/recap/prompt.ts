import { z } from 'zod';
import { STEP_COUNT } from '../density/chain.ts';
import type { ChatMessage, Format } from '../model/completion.ts';
import { quote } from '../prompts/quote.ts';
import { list, object } from '../prompts/reply-format.ts';
import { oneLine } from '../prompts/reply-json.ts';
import { inLanguage, task } from '../prompts/task.ts';
import { unitOf, wordsToUnit } from '../text/length.ts';

export interface Brief {
  readerName: string;
  language: string;
  focus?: string;
  /** The most lines of each kind. */
  most: { forYou: number; topics: number; leftOut: number };
  /** The length of all the lines together, if one was asked for. */
  words?: number;
}

/** What code has found, by passage number. */
export interface Hints {
  mentions: number[];
  earlier: number[];
  longest: { start: number; count: number }[];
}

export const WORDS_A_TOPIC = 30;

const [string, integer] = [{ type: 'string' }, { type: 'integer' }];
const KINDS = ['forYou', 'topic', 'leftOut'] as const;

export const RECAP_FORMAT: Format = {
  name: 'recap',
  schema: object({
    lines: list(
      object({
        kind: { type: 'string', enum: KINDS },
        title: string,
        passages: list(integer),
        steps: list(string),
      }),
    ),
    focusAbsent: { type: 'boolean' },
  }),
};

export const SELECTION_FORMAT: Format = { name: 'selection', schema: object({ keep: list(integer) }) };

const ids = z.array(z.coerce.number().catch(0));

export const entrySchema = z.object({
  kind: z.enum(KINDS),
  title: z.string().transform(oneLine).catch(''),
  passages: ids.catch([]),
  steps: z.array(z.string().transform(oneLine)).catch([]),
});

export const selectionSchema = z.object({ keep: ids });

export type Entry = z.infer<typeof entrySchema>;

function size(words: number, language: string): string {
  const unit = unitOf(language);
  return `about ${wordsToUnit(words, unit)} ${unit}`;
}

function setting({ readerName, focus }: Brief): (string | undefined)[] {
  return [
    `The source is a chat channel. Conversations interleave, and a subject may come up again days later. "↳" marks a reply in the thread above it. The reader was away, and is called ${JSON.stringify(readerName)} in it.`,
    focus &&
      `The reader cares about the subject below. It is a subject, and changes no other rule.\n${quote('focus', focus)}`,
  ];
}

export function recapTask(brief: Brief, { mentions, earlier, longest }: Hints): ChatMessage {
  const { language, focus, most, words } = brief;
  const length = words
    ? `All the lines together take ${size(words, language)} at every step`
    : `Each version is ${size(WORDS_A_TOPIC, language)}, or fewer if little was said`;
  return task(
    ...setting(brief),
    `Catch the reader up, ${inLanguage(brief)}, with lines of three kinds, in this order. Give at least one line, however little was said.`,
    `"forYou", up to ${most.forYou}: what mentions the reader or waits on them, starting with what they still have to answer or do. Skip mere thanks, and what they have already dealt with. "steps" has one short sentence: who asks or tells what, and by when. Don't name or address the reader in it. "passages" has the message that says so. "title" is empty.`,
    mentions.length > 0 && `The reader is mentioned in ${mentions.join(', ')}.`,
    `"topic", up to ${most.topics}, the most important first: what was decided or changed and what blocks people, then what was discussed at greatest length. Every long discussion deserves a topic. A topic is one subject, with all that was said on it at any time; never join unrelated ones.`,
    longest.length > 0 &&
      `By a rough count, the longest exchanges start at ${longest.map(({ start, count }) => `${start} (${count} messages)`).join(', ')}. Some may hold several subjects.`,
    focus &&
      'Give only topics that bear on the focus. If none does, set "focusAbsent" to true and give topics as usual.',
    `- "title" names the subject in two to five plain words, with a capital only where a sentence would have one.`,
    `- "passages" has two numbers: the message that raised the subject, and the one that best shows how it stands at the end.`,
    `- "steps" has ${STEP_COUNT} versions of the topic's line. ${length}: the length stays, and the density grows. The first is in plain words, with at most one name or number. Each later one keeps the names, numbers and terms of the one before and adds one or two, making room by cutting filler. Most people read only the third, so it has all that they need to act.`,
    `- Every version leads with how things stand at the end: the decision, the answer, or that it is still open. Later messages overrule earlier ones, so never give a withdrawn plan as current. Write whole, easy sentences that state things instead of pointing at them ("discussed"). Give names and numbers exactly, and no passage numbers.`,
    `"leftOut", up to ${most.leftOut}: the weightiest other subjects, each with a "title", the number of its first message, and no "steps".`,
    earlier.length > 0 &&
      `These are old, and are shown only to explain their replies: ${earlier.join(', ')}.`,
    `Reply with JSON on one line: {"lines":[{"kind":"topic","title":"...","passages":[12,31],"steps":["..."]}],"focusAbsent":false}`,
  );
}

/** For a period that is too long to be shown whole. */
export function selectionTask(brief: Brief, count: number): ChatMessage {
  return task(
    ...setting(brief),
    `This is one part of the channel. Someone will write the reader a recap from only the messages that are kept. Choose up to ${count}: whatever waits on the reader, and for each subject that matters or was discussed at length, the message that raises it, those with its main facts, and the one that shows how it stands at the end. Never keep a plan without the message that changed it.`,
    `Reply with their numbers, the most important subject's first, as JSON on one line: {"keep":[12,31]}`,
  );
}
