import { countWords } from '../text/length.ts';
import { contentKeys } from '../text/terms.ts';
import type { NumberedPost } from './post.ts';

/** Posts on one subject, oldest first. */
export interface Conversation {
  posts: NumberedPost[];
  /** How much it is likely to matter. */
  weight: number;
}

/** For each of a text's words, how much it says of the subject. */
type Vocabulary = Map<string, number>;

interface Strand {
  posts: NumberedPost[];
  vocabulary: Vocabulary;
  /** When each person last spoke in it. */
  spoke: Map<string, number>;
  lastAt: number;
}

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
/** In characters. The start of a long post tells its subject. */
const TELLING_LENGTH = 1000;
/** How many of the latest strands a post may carry on. */
const OPEN_STRANDS = 12;
/** What a post must score, in `affinity`, to carry a strand on and not start one. */
const LEAST_AFFINITY = 1;
const LEAST_SIMILARITY = 0.2;
/** Only the largest are compared with each other, since the pairs grow as the square. */
const MOST_MERGED = 150;
/** In posts. A longer strand shares many words with any other. */
const LONGEST_MERGED = 20;
const GREETS =
  /^\W*(?:hi|hello|hey|(?:good )?morning|quick question|anyone|does any|has any|is there|fyi|heads[ -]up|reminder|unrelated|separately)\b|^(?:お疲れ|おつかれ|おはよう|こんにちは|すみません|質問|別件|ところで|【)/i;

/** Words that few posts have count for more. */
function vocabulariesOf(posts: NumberedPost[]): Vocabulary[] {
  const keys = posts.map(
    ({ text }) => new Set(contentKeys(text.slice(0, TELLING_LENGTH).replace(/@\S+/g, ''))),
  );
  const holders = new Map<string, number>();
  for (const own of keys) for (const key of own) holders.set(key, (holders.get(key) ?? 0) + 1);
  const rarity = (key: string): number => Math.log(1 + posts.length / (holders.get(key) ?? 1));
  return keys.map((own) => new Map([...own].map((key) => [key, rarity(key)])));
}

function dot(a: Vocabulary, b: Vocabulary): number {
  const [few, many] = a.size < b.size ? [a, b] : [b, a];
  let sum = 0;
  for (const [key, weight] of few) sum += weight * (many.get(key) ?? 0);
  return sum;
}

function absorb(into: Vocabulary, from: Vocabulary): void {
  for (const [key, weight] of from) into.set(key, Math.hypot(into.get(key) ?? 0, weight));
}

/** The share of a post's words that a strand has used. */
function sharedPart(words: Vocabulary, { vocabulary }: Strand): number {
  let [shared, all] = [0, 0];
  for (const [key, weight] of words) {
    all += weight;
    if (vocabulary.has(key)) shared += weight;
  }
  return all === 0 ? 0 : shared / all;
}

/** How much a post outside any thread looks like the next one in a strand. */
function affinity(post: NumberedPost, words: Vocabulary, strand: Strand): number {
  const fading = (since: number | undefined, halfLife: number): number =>
    since === undefined ? 0 : 0.5 ** ((post.at - since) / halfLife);
  const addressed = Math.max(0, ...post.mentions.map((id) => fading(strand.spoke.get(id), 12 * HOUR)));
  const isInIt = fading(strand.spoke.get(post.author), 45 * MINUTE);
  const isUnanswered = strand.spoke.size === 1 && strand.posts.some(({ text }) => /[?？]/.test(text));
  const shared = sharedPart(words, strand);
  const asksAnew = isInIt < 0.3 && words.size >= 5 && /[?？]/.test(post.text);
  const signs: [strength: number | boolean, weight: number][] = [
    [addressed, 2],
    [isInIt, 1.2],
    [fading(strand.lastAt, 20 * MINUTE), 1.2],
    [isUnanswered && fading(strand.lastAt, 3 * HOUR), 1],
    [shared * fading(strand.lastAt, 12 * HOUR), 2.5],
    [asksAnew && Math.max(0, 1 - 4 * shared), -1],
    [GREETS.test(post.text), -1],
  ];
  return signs.reduce((sum, [strength, weight]) => sum + Number(strength) * weight, 0);
}

/** A thread is a strand. Any other post carries on the likeliest recent one, or starts its own. */
function toStrands(posts: NumberedPost[]): Strand[] {
  const vocabularies = vocabulariesOf(posts);
  const threads = new Map<string, Strand>();
  const strands: Strand[] = [];
  let open: Strand[] = [];
  posts.forEach((post, at) => {
    const words = vocabularies[at] ?? new Map();
    const [likeliest] = (post.thread ? [] : open)
      .map((strand) => ({ strand, score: affinity(post, words, strand) }))
      .filter(({ score }) => score >= LEAST_AFFINITY)
      .sort((a, b) => b.score - a.score);
    const known = post.thread ? threads.get(post.thread) : likeliest?.strand;
    const strand: Strand = known ?? { posts: [], vocabulary: new Map(), spoke: new Map(), lastAt: post.at };
    if (!known) strands.push(strand);
    if (post.thread) threads.set(post.thread, strand);
    else open = [strand, ...open.filter((other) => other !== strand)].slice(0, OPEN_STRANDS);
    strand.posts.push(post);
    strand.spoke.set(post.author, post.at);
    strand.lastAt = post.at;
    absorb(strand.vocabulary, words);
  });
  return strands;
}

/** People come back to a subject days later, and what they say then may overturn what they said first. */
function mergeAlike(strands: Strand[]): Strand[] {
  const merged: (Strand & { norm: number })[] = [];
  const normOf = ({ vocabulary }: Strand): number => Math.sqrt(dot(vocabulary, vocabulary));
  for (const strand of strands.sort((a, b) => b.posts.length - a.posts.length)) {
    const norm = normOf(strand);
    const [nearest] = merged
      .slice(0, MOST_MERGED)
      .filter(({ posts }) => posts.length <= LONGEST_MERGED)
      .map((other) => ({ other, similarity: dot(strand.vocabulary, other.vocabulary) / (norm * other.norm) }))
      .filter(({ similarity }) => similarity >= LEAST_SIMILARITY)
      .sort((a, b) => b.similarity - a.similarity);
    // The vocabulary stays as it was, or a large strand would grow until it resembled everything.
    if (nearest) nearest.other.posts.push(...strand.posts);
    else merged.push({ ...strand, norm });
  }
  return merged;
}

function weightOf(posts: NumberedPost[]): number {
  const fresh = posts.filter(({ isEarlier }) => !isEarlier);
  const said = fresh.map(
    ({ text, isAnnouncement, reactions = 0 }) =>
      Math.min(1.5, 0.4 + countWords(text.slice(0, TELLING_LENGTH)) / 25) +
      (isAnnouncement ? 8 : 0) +
      Math.min(5, reactions / 2),
  );
  return said.reduce((sum, weight) => sum + weight, new Set(fresh.map(({ author }) => author)).size / 2);
}

/** Sorts posts into conversations, the weightiest first, whether or not people used threads. */
export function findConversations(posts: NumberedPost[]): Conversation[] {
  const inOrder = (some: NumberedPost[]): NumberedPost[] => some.toSorted((a, b) => a.at - b.at);
  return mergeAlike(toStrands(inOrder(posts)))
    .map((strand) => ({ posts: inOrder(strand.posts), weight: weightOf(strand.posts) }))
    .sort((a, b) => b.weight - a.weight);
}
