import PQueue from 'p-queue';
import { Failure } from '../failure.ts';
import type { Message } from '../model/completion.ts';
import type { Model } from '../model/model.ts';
import { estimatePrompt } from '../model/tokens.ts';
import { numberPassages, openingMessages } from '../prompts/opening.ts';
import { readEntries } from '../prompts/reply-json.ts';
import type { Source } from '../sources/source.ts';
import { tokensOf } from '../writers/model/condense.ts';
import { tracking } from '../writers/model/writing.ts';
import type { WriteOptions } from '../writers/writer.ts';
import { shorten } from './excerpts.ts';
import { inReadingOrder, type NumberedPost } from './post.ts';
import { type Brief, SELECTION_FORMAT, selectionSchema, selectionTask } from './prompt.ts';

/** What every call for one recap shares. */
export interface Calls extends Pick<WriteOptions, 'signal' | 'onCall'> {
  model: Model;
  /** The model's window, which is less than its setting once its server has reported an overflow. */
  contextTokens: number;
  /** The source without its passages. */
  blank: Source;
  brief: Brief;
  onPart?: (done: number, count: number) => void;
}

const PARALLEL_CALLS = 4;
/** In a round. With a small window, the lightest conversations of a long period go unread. */
const MOST_PARTS = 300;
const MOST_KEPT = 300;
const TOKENS_AN_ID = 5;
/** How much of a part a round keeps. Less would leave too little of each subject, and more would take many rounds. */
const SHARE = { least: 0.15, most: 0.5 };
/** No one post may take more of the room than this. */
const POST_SHARE = 1 / 6;
const MOST_TOKENS_A_WORD = 6;

/** Shows posts that are in reading order, numbered afresh from 1. */
export function showing(blank: Source, posts: NumberedPost[]): Message[] {
  const passages = posts.map((post, at) =>
    post.thread && post.thread === posts[at - 1]?.thread ? { ...post, speaker: `↳ ${post.speaker}` } : post,
  );
  return openingMessages(blank, numberPassages({ passages }));
}

/** With the mark of a reply. */
const costOf = (posts: NumberedPost[]): number => tokensOf(posts) + 3 * posts.length;

/** Each run holds as many posts as fit in `tokens`, and at least one. */
function pack(posts: NumberedPost[], tokens: number): NumberedPost[][] {
  const runs: NumberedPost[][] = [];
  let filled = Number.POSITIVE_INFINITY;
  for (const post of posts) {
    const cost = costOf([post]);
    if (filled + cost > tokens) {
      runs.push([]);
      filled = 0;
    }
    runs.at(-1)?.push(post);
    filled += cost;
  }
  return runs;
}

async function choose(calls: Calls, part: NumberedPost[], share: number): Promise<NumberedPost[]> {
  const count = Math.min(MOST_KEPT, Math.ceil(part.length * share));
  const shown = inReadingOrder(part);
  const { text } = await calls.model.complete({
    messages: [...showing(calls.blank, shown), selectionTask(calls.brief, count)],
    format: SELECTION_FORMAT,
    maxTokens: replyTokens(calls),
    ...tracking(calls, 'notes'),
  });
  const [selection] = readEntries(text, selectionSchema);
  if (!selection) throw new Failure('model_malformed');
  const chosen = [...new Set(selection.keep)].flatMap((id) => shown[id - 1] ?? []);
  return pack(chosen, costOf(part) * share)[0] ?? [];
}

const replyTokens = ({ contextTokens }: Calls): number =>
  Math.floor(Math.min(contextTokens / 8, 2 * MOST_KEPT * TOKENS_AN_ID));

/** One failure ends the other calls, since a recap must not silently miss a part. */
async function chooseFromAll(calls: Calls, parts: NumberedPost[][], share: number): Promise<NumberedPost[]> {
  const failed = new AbortController();
  const signal = AbortSignal.any([failed.signal, ...(calls.signal ? [calls.signal] : [])]);
  const kept = new Set<NumberedPost>();
  let done = 0;
  await new PQueue({ concurrency: PARALLEL_CALLS }).addAll(
    parts.map((part) => async () => {
      if (signal.aborted) return;
      try {
        for (const post of await choose({ ...calls, signal }, part, share)) kept.add(post);
        calls.onPart?.(++done, parts.length);
      } catch (error) {
        failed.abort(error);
      }
    }),
  );
  signal.throwIfAborted();
  return parts.flat().filter((post) => kept.has(post));
}

/**
 * The posts if they fit in `room`, and else those that the model picks, part by part, until they do. A recap is
 * thus always written from people's own words. Posts come grouped by conversation, the weightiest first.
 */
export async function selectPosts(calls: Calls, all: NumberedPost[], room: number): Promise<NumberedPost[]> {
  if (costOf(all) <= room) return all;
  const longest = room * POST_SHARE;
  let posts = all.map((post) =>
    costOf([post]) > longest ? { ...post, text: shorten(post.text, longest / MOST_TOKENS_A_WORD) } : post,
  );
  const instructions = estimatePrompt([...showing(calls.blank, []), selectionTask(calls.brief, MOST_KEPT)]);
  for (let cost = costOf(posts); cost > room; cost = costOf(posts)) {
    const parts = pack(posts, calls.contextTokens - instructions - replyTokens(calls)).slice(0, MOST_PARTS);
    const kept = await chooseFromAll(calls, parts, Math.min(SHARE.most, Math.max(SHARE.least, room / cost)));
    if (kept.length === 0 || kept.length === posts.length) throw new Failure('model_malformed');
    posts = kept;
  }
  return posts;
}
