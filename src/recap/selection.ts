import { Failure } from '../failure.ts';
import type { ChatMessage } from '../model/completion.ts';
import type { Model } from '../model/model.ts';
import { callForEach, pack } from '../model/parts.ts';
import { estimatePrompt } from '../model/tokens.ts';
import { numberPassages, openingMessages, tokensOf } from '../prompts/opening.ts';
import { readEntries } from '../prompts/reply-json.ts';
import type { Source } from '../sources/source.ts';
import type { WriteOptions } from '../writers/writer.ts';
import { tracking } from '../writers/writer.ts';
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
export function showing(blank: Source, posts: NumberedPost[]): ChatMessage[] {
  const passages = posts.map((post, at) =>
    post.thread && post.thread === posts[at - 1]?.thread ? { ...post, speaker: `↳ ${post.speaker}` } : post,
  );
  return openingMessages(blank, numberPassages({ passages }));
}

/** With the mark of a reply. */
const costOf = (posts: NumberedPost[]): number => tokensOf(posts) + 3 * posts.length;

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
  return (await pack(chosen, costOf, costOf(part) * share))[0] ?? [];
}

const replyTokens = ({ contextTokens }: Calls): number =>
  Math.floor(Math.min(contextTokens / 8, 2 * MOST_KEPT * TOKENS_AN_ID));

async function chooseFromAll(calls: Calls, parts: NumberedPost[][], share: number): Promise<NumberedPost[]> {
  let done = 0;
  async function chooseAndReport(part: NumberedPost[], signal: AbortSignal): Promise<NumberedPost[]> {
    const chosen = await choose({ ...calls, signal }, part, share);
    calls.onPart?.(++done, parts.length);
    return part.filter((post) => chosen.includes(post));
  }
  return (await callForEach(parts, chooseAndReport, calls.signal)).flat();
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
  const partTokens = calls.contextTokens - instructions - replyTokens(calls);
  for (let cost = costOf(posts); cost > room; cost = costOf(posts)) {
    const parts = (await pack(posts, costOf, partTokens)).slice(0, MOST_PARTS);
    const kept = await chooseFromAll(calls, parts, Math.min(SHARE.most, Math.max(SHARE.least, room / cost)));
    if (kept.length === 0 || kept.length === posts.length) throw new Failure('model_malformed');
    posts = kept;
  }
  return posts;
}
