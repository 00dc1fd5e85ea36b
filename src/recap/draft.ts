import { type CheckedSentence, checkSentences } from '../check/check.ts';
import { type Chain, type Citation, type Line, STEP_COUNT, type Step } from '../density/chain.ts';
import { citation } from '../density/citations.ts';
import { Failure } from '../failure.ts';
import { windowAfterOverflow } from '../model/overflow.ts';
import { estimatePrompt } from '../model/tokens.ts';
import { readEntries } from '../prompts/reply-json.ts';
import type { Source } from '../sources/source.ts';
import { prepare } from '../writers/analysis.ts';
import { saysFocusAbsent } from '../writers/model/reply.ts';
import { tracking } from '../writers/writer.ts';
import { citing, shorten } from './excerpts.ts';
import type { Outline } from './outline.ts';
import { inReadingOrder, type NumberedPost } from './post.ts';
import { type Entry, entrySchema, type Hints, RECAP_FORMAT, recapTask, WORDS_A_TOPIC } from './prompt.ts';
import { type Calls, selectPosts, showing } from './selection.ts';

/** The lines of one step, with what the check made of them. */
export interface DraftStep extends Pick<Step, 'unsupported' | 'corrected'> {
  lines: Line[];
}

/** The part of a recap that a writer supplies. */
export interface RecapDraft extends Pick<Chain, 'writer' | 'checked' | 'condensed' | 'focusAbsent'> {
  steps: DraftStep[];
  /** Those that were left out. */
  subjects: Citation[];
  /** The ids of the posts that the lines for the reader rest on, and of those that any line or subject does. */
  cited: { forYou: number[]; all: number[] };
}

interface Written extends Omit<Entry, 'passages'> {
  posts: NumberedPost[];
}

const TOKENS_A_WORD = { english: 1.5, other: 3.4 };
/** The short lines, and the JSON around them all. */
const OTHER_TOKENS = 500;
const HINT_TOKENS = 250;
const MOST_HINTS = 10;
/** In posts. */
const LONG_EXCHANGE = 8;
const LEAST_ROOM = 400;
const MOST_POSTS_A_LINE = 3;
/** In words. */
const LONGEST_TITLE = 10;

function hintsFor(shown: NumberedPost[], { mentions, conversations }: Outline): Hints {
  const numbers = new Map(shown.map(({ id }, at) => [id, at + 1]));
  const numbersOf = (posts: NumberedPost[]): number[] => posts.flatMap(({ id }) => numbers.get(id) ?? []);
  const longest = conversations
    .filter(({ posts }) => posts.length >= LONG_EXCHANGE)
    .sort((a, b) => b.posts.length - a.posts.length)
    .flatMap(({ posts }) =>
      numbersOf(posts)
        .slice(0, 1)
        .map((start) => ({ start, count: posts.length })),
    );
  return {
    mentions: numbersOf(mentions.map(({ post }) => post)).slice(0, MOST_HINTS),
    earlier: numbersOf(shown.filter(({ isEarlier }) => isEarlier)).slice(0, MOST_HINTS),
    longest: longest.slice(0, MOST_HINTS),
  };
}

/** An entry stands only if it has words and cites a post that the model was shown. */
function readLines(reply: string, shown: NumberedPost[], { brief: { most } }: Calls): Written[] {
  const entries = readEntries(reply, entrySchema)
    .map(({ kind, title, passages, steps }) => ({
      kind,
      title: kind === 'forYou' ? '' : shorten(title, LONGEST_TITLE),
      steps: kind === 'leftOut' ? [] : steps.filter(Boolean).slice(0, kind === 'topic' ? STEP_COUNT : 1),
      posts: [...new Set(passages)].flatMap((id) => shown[id - 1] ?? []).slice(0, MOST_POSTS_A_LINE),
    }))
    .filter(({ kind, title, steps, posts }) => posts.length > 0 && (kind === 'leftOut' ? title : steps[0]));
  const of = (kind: Entry['kind']): Written[] => entries.filter((entry) => entry.kind === kind);
  const surplus = of('topic')
    .slice(most.topics)
    .filter(({ title }) => title);
  return [
    ...of('forYou').slice(0, most.forYou),
    ...of('topic').slice(0, most.topics),
    ...[
      ...surplus.map((topic): Written => ({ ...topic, kind: 'leftOut', steps: [] })),
      ...of('leftOut'),
    ].slice(0, most.leftOut),
  ];
}

/** The writer's posts stand first and last, as they are the line's links. The check adds the words behind its details. */
function supportOf({ citation: checked, citedByModel }: CheckedSentence, posts: NumberedPost[]): Citation {
  const quotesOf = ({ support, places }: Citation) =>
    support.map((text, at) => ({ text, place: places?.[at] ?? undefined }));
  const found = citedByModel ? quotesOf(checked) : [];
  const own = quotesOf(citing('', posts)).map(
    (quote) => found.find(({ place }) => JSON.stringify(place) === JSON.stringify(quote.place)) ?? quote,
  );
  const between = found.filter((quote) => !own.includes(quote));
  return citation(checked.sentence, [...own.slice(0, -1), ...between, ...own.slice(-1)]);
}

async function check(
  calls: Calls,
  source: Source,
  written: Written[],
): Promise<Omit<RecapDraft, 'condensed' | 'focusAbsent'>> {
  const { model, brief, signal, onCall, contextTokens } = calls;
  const sentences = written.flatMap(({ title, steps }) => [title, ...steps]).filter(Boolean);
  const result = await checkSentences({
    source,
    language: brief.language,
    sentences,
    model: { ...model, settings: { ...model.settings, contextTokens } },
    signal,
    onCall,
  });
  const verdicts = new Map(result.sentences.map((sentence) => [sentence.original, sentence]));
  const titleOf = ({ title }: Written): string => verdicts.get(title)?.citation.sentence ?? '';

  const steps = Array.from({ length: STEP_COUNT }, (_, at): DraftStep => {
    const textOf = ({ steps }: Written): string => steps[at] ?? steps.at(-1) ?? '';
    const checked = written.flatMap((line) =>
      [line.title, textOf(line)].flatMap((text) => verdicts.get(text) ?? []),
    );
    const lines = written.flatMap((line): Line[] => {
      const verdict = verdicts.get(textOf(line));
      const section = line.kind === 'forYou' ? 'forYou' : 'topics';
      return verdict
        ? [{ ...supportOf(verdict, line.posts), section, ...(line.title && { title: titleOf(line) }) }]
        : [];
    });
    return {
      lines,
      unsupported: [...new Set(checked.flatMap(({ unsupported }) => unsupported))],
      ...(checked.some(({ corrected }) => corrected) && { corrected: true }),
    };
  });
  const idsOf = (some: Written[]): number[] => some.flatMap(({ posts }) => posts.map(({ id }) => id));
  return {
    writer: 'model',
    checked: result.checked,
    steps,
    subjects: written.flatMap((line) =>
      line.kind === 'leftOut' ? citing(titleOf(line), line.posts.slice(0, 1)) : [],
    ),
    cited: { forYou: idsOf(written.filter(({ kind }) => kind === 'forYou')), all: idsOf(written) },
  };
}

async function write(given: Calls, outline: Outline, onWritten?: () => void): Promise<RecapDraft> {
  const { model, blank, contextTokens, brief } = given;
  const perWord = brief.language === 'en' ? TOKENS_A_WORD.english : TOKENS_A_WORD.other;
  const perTopic = STEP_COUNT * perWord * Math.max(WORDS_A_TOPIC, (brief.words ?? 0) / brief.most.topics);
  // In a small window, fewer topics leave room for the posts behind them.
  const topics = Math.max(1, Math.min(brief.most.topics, Math.floor(contextTokens / 4 / perTopic)));
  const calls = { ...given, brief: { ...brief, most: { ...brief.most, topics } } };
  const usualReply = topics * perTopic + OTHER_TOKENS;
  const instructions = [...showing(blank, []), recapTask(calls.brief, hintsFor([], outline))];
  const room = contextTokens - estimatePrompt(instructions) - HINT_TOKENS - usualReply;
  if (room < LEAST_ROOM) throw new Failure('model_window_small');

  const all = outline.conversations.flatMap(({ posts }) => posts);
  const selected = await selectPosts(calls, all, room);
  const shown = inReadingOrder(selected);
  const source = { ...blank, passages: shown.map(({ text, speaker, place }) => ({ text, speaker, place })) };
  // This only saves time. Whatever makes it fail will be reported by the check.
  prepare({ source, language: brief.language }, calls.signal).catch(() => {});
  const messages = [...showing(blank, shown), recapTask(calls.brief, hintsFor(shown, outline))];
  const { text, truncated } = await model.complete({
    messages,
    format: RECAP_FORMAT,
    maxTokens: Math.floor(Math.min(contextTokens - estimatePrompt(messages), 2.5 * usualReply)),
    ...tracking(calls, 'chain'),
  });
  if (truncated) throw new Failure('model_length');
  const written = readLines(text, shown, calls);
  if (written.length === 0) throw new Failure('model_malformed');

  onWritten?.();
  return {
    ...(await check(calls, source, written)),
    condensed: selected !== all,
    ...(brief.focus && saysFocusAbsent(text) && { focusAbsent: true }),
  };
}

/** Has the model write a recap's lines, and checks them. Starts again with a smaller window if its server reports an overflow. */
export async function draftWithModel(
  calls: Calls,
  outline: Outline,
  onWritten?: () => void,
): Promise<RecapDraft> {
  try {
    return await write(calls, outline, onWritten);
  } catch (error) {
    const contextTokens = windowAfterOverflow(error, calls.contextTokens);
    if (contextTokens === undefined) throw error;
    return draftWithModel({ ...calls, contextTokens }, outline, onWritten);
  }
}
