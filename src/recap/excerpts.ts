import { type Citation, GAP, type Line } from '../density/chain.ts';
import { citation } from '../density/citations.ts';
import { CHARACTERS_PER_WORD, countWords, SPACELESS } from '../text/length.ts';
import { splitSentences } from '../text/sentences.ts';
import { contentKeys } from '../text/terms.ts';
import { readRemarks } from '../writers/extractive/excerpts.ts';
import { traceCourse } from '../writers/extractive/outcome.ts';
import type { Sentence } from '../writers/extractive/sentences.ts';
import { groupBy, type NumberedPost } from './post.ts';

/** How many remarks a topic quotes at each step, and how many words of each but the one that settled it. */
const SHAPES = [
  { quotes: 1, words: 8 },
  { quotes: 2, words: 8 },
  { quotes: 2, words: 20 },
  { quotes: 3, words: 24 },
  { quotes: 4, words: 32 },
];
/** In words. */
const LONGEST = { ruling: 28, mention: 40, alert: 16, subject: 7, support: 60 };
/** An opening is looked for among this many remarks, since the first is often “Hi all”. */
const OPENING_REACH = 4;
/** In posts. */
const LONGEST_STEADY = 8;

/** A word, or a character of a script without spaces, with the space before it. */
const PIECE = new RegExp(
  String.raw`\s{0,100}(?:([${SPACELESS}、。]\p{M}?)|[^\s${SPACELESS}、。]{1,80})`,
  'gu',
);
/** In characters. Anything longer, such as a link, counts as several words. */
const LONGEST_WORD = 12;

/** A text on one line, cut after about so many words. */
export function shorten(text: string, words: number): string {
  let [kept, length] = ['', 0];
  for (const [piece, spaceless] of text.matchAll(PIECE)) {
    if (length >= words) break;
    kept += piece;
    length += spaceless ? 1 / CHARACTERS_PER_WORD : Math.max(1, piece.length / LONGEST_WORD);
  }
  return kept.replace(/\s+/g, ' ').trim() + (kept.length < text.trimEnd().length ? GAP : '');
}

/** Like `shorten`, but without the start of a sentence that follows a whole one. */
function inBrief(text: string, words: number): string {
  const short = shorten(text, words);
  const whole = splitSentences(short).slice(0, -1).join(' ');
  return short.endsWith(GAP) && whole.length > short.length / 3 ? `${whole} ${GAP}` : short;
}

/** A sentence that rests on whole posts. */
export function citing(sentence: string, posts: NumberedPost[]): Citation {
  return citation(
    sentence,
    posts.map(({ text, place }) => ({ text: shorten(text, LONGEST.support), place })),
  );
}

/** A long post is quoted from the sentence that calls on the reader. */
export function mentionLine(post: NumberedPost, name: string): Line {
  const before = post.text.slice(0, Math.max(0, post.text.indexOf(name)));
  const isLate = countWords(before) > LONGEST.mention / 2;
  const start = isLate
    ? Math.max(before.length - 100, ...['. ', '\n', '。'].map((end) => before.lastIndexOf(end) + 1))
    : 0;
  const quote = (start > 0 ? GAP : '') + shorten(post.text.slice(start), LONGEST.mention);
  return { ...citing(`${post.speaker}: ${quote}`, [post]), section: 'forYou' };
}

/** One app's posts, with a kind more at each step. After the latest come the rarest, since routine ones say least. */
export function alertLine(posts: NumberedPost[], step: number): Line {
  const kindOf = ({ text }: NumberedPost): string =>
    (text.slice(0, 100).split('\n')[0] ?? '').replace(/\S*\d\S*/g, '');
  const kinds = groupBy(posts.toReversed(), kindOf);
  const shown = [...kinds.slice(0, 1), ...kinds.slice(1).sort((a, b) => a.length - b.length)].slice(0, step);
  const latest = shown
    .flatMap((kind) => kind.slice(0, 1).map((post) => ({ post, count: kind.length })))
    .sort((a, b) => a.post.at - b.post.at);
  const quotes = latest.map(
    ({ post, count }) =>
      shorten(post.text.split('\n')[0] ?? '', LONGEST.alert) + (count > 1 ? ` (×${count})` : ''),
  );
  const said = [...(shown.length < kinds.length ? [GAP] : []), quotes.join('; ')].join(' ');
  const title = `${posts[0]?.speaker}${posts.length > 1 ? ` ×${posts.length}` : ''}`;
  return {
    ...citing(
      said,
      latest.map(({ post }) => post),
    ),
    section: 'alerts',
    title,
  };
}

function openingOf(remarks: Sentence[]): number {
  const first = remarks
    .slice(0, OPENING_REACH)
    .map(({ keys, original }) => Math.min(keys.length, 6) + Number(/[?？]/.test(original)));
  return first.indexOf(Math.max(...first));
}

/** The words that a conversation opens with, to name it by. */
export function subjectOf(posts: NumberedPost[]): Citation {
  const remarks = readRemarks(posts.slice(0, OPENING_REACH), 'words');
  const opening = remarks[openingOf(remarks)];
  const from = posts.slice(opening?.passage ?? 0).slice(0, 1);
  return citing(shorten(opening?.original ?? from[0]?.text ?? '', LONGEST.subject), from);
}

/** Long talk outside threads drifts. It is taken to end where it last came back to the words that it opened with. */
function withoutDrift(posts: NumberedPost[]): NumberedPost[] {
  if (posts.length <= LONGEST_STEADY || posts.some(({ thread }) => thread)) return posts;
  const keys = posts.map(({ text }) => new Set(contentKeys(text.slice(0, 1000).replace(/@\S+/g, ''))));
  const opening = [...new Set(keys.slice(0, OPENING_REACH).flatMap((own) => [...own]))];
  const isOnSubject = keys.map((own) => opening.filter((key) => own.has(key)).length >= 2);
  const lapse = isOnSubject.findIndex(
    (_, at) => at >= OPENING_REACH && !isOnSubject.slice(at, at + LONGEST_STEADY).includes(true),
  );
  return lapse < 0 ? posts : posts.slice(0, lapse + OPENING_REACH);
}

/** A conversation's line at each step: how it came out, then how it opened, then more. `scale` stretches its length. */
export function topicLines(conversation: NumberedPost[], scale = 1): Line[] {
  const posts = withoutDrift(conversation);
  const remarks = readRemarks(posts, 'words');
  if (remarks.length === 0) return SHAPES.map(() => ({ ...subjectOf(posts), section: 'topics' }));
  const { outcome, consequences, superseded } = traceCourse(remarks);
  const fullest = [...remarks.entries()]
    .filter(([at]) => !superseded.includes(at))
    .sort(([, a], [, b]) => b.keys.length * b.fitness - a.keys.length * a.fitness)
    .map(([at]) => at);
  // Of what settled the matter and what overruled that, the later one stands.
  const ruling = outcome.length > 2 ? outcome[1] : outcome[0];
  const ranked = [
    ...new Set([ruling ?? 0, openingOf(remarks), ...outcome.toReversed(), ...consequences, ...fullest]),
  ];

  return SHAPES.map(({ quotes: count, words }) => {
    const chosen = ranked.slice(0, Math.max(1, Math.round(count * scale))).sort((a, b) => a - b);
    const quotes = chosen.flatMap((at, place) => {
      const [remark, next] = [remarks[at], chosen[place + 1]];
      const post = remark && posts[remark.passage];
      if (!remark || !post) return [];
      const said = remark.text.slice(remark.saidFrom);
      const short =
        at === ranked[0] ? shorten(said, LONGEST.ruling) : inBrief(said, words * Math.max(1, scale));
      const gap = next !== undefined && next > at + 1 && !short.endsWith(GAP) ? ` ${GAP}` : '';
      return { said: `${post.speaker}: ${short}${gap}`, text: remark.original, place: post.place };
    });
    return { ...citation(quotes.map(({ said }) => said).join('\n'), quotes), section: 'topics' };
  });
}
