import { exactWords } from './length.ts';

const LONGEST_SENTENCE_WORDS = 100;
const LONGEST_UNPUNCTUATED_WORDS = 45;
const SHORTEST_PIECE_WORDS = 10;
const LONGEST_PIECE_WORDS = 32;

/** Short enough that a text with no breaks at all can still be cut between two of them. */
const ATOM =
  /(?:[!-~]{1,60}|[^\s、，]{1,12}?(?:です|ます|でした|ました)(?![がしのかけとねよ])|[^\s、，]{1,12})\p{M}{0,9}[、，]?\s?|[、，]\s?/gu;

const OPENER = String.raw`(?:i|we|you|they|he|she|the|it|this|that|let|what|if|once|when|our|there|some)\b`;

/** Signs that a spoken sentence ends between two stretches of text, surest first. */
const PAUSES: [before: RegExp, after: RegExp][] = [
  [/(?:;|です|ます|でした|ました)\s?$/, /^/],
  [/\s$/, new RegExp(`^(?:so|but|now|okay|um|uh|anyway|however|finally|and (?:then|so)) ${OPENER}`, 'i')],
  [/\s$/, new RegExp(`^(?:and|you know) ${OPENER}`, 'i')],
  [/[,、，]\s?$/, /^/],
  [
    /(?<!\b(?:that|if|when|which|what|how|and|so|but|because|as|said|think))\s$/i,
    /^(?:i|we|they|he|she|there)\b/i,
  ],
  [/\s$/, /^/],
];

/** Cuts what is too long to be one sentence, such as a transcript without punctuation, at its likeliest pauses. */
export function cutRunOn(text: string, punctuated: boolean): string[] {
  const limit = punctuated ? LONGEST_SENTENCE_WORDS : LONGEST_UNPUNCTUATED_WORDS;
  if (text.length < limit * 2 || Math.max(exactWords(text), text.length / 12) <= limit) return [text];

  const atoms = text.match(ATOM) ?? [];
  const sizes = atoms.map((atom) => Math.max(exactWords(atom), atom.length / 12));
  const pieces: string[] = [];
  for (let start = 0; start < atoms.length; ) {
    const end = nextPause(atoms, sizes, start);
    pieces.push(atoms.slice(start, end).join('').trim());
    start = end;
  }
  return pieces;
}

function nextPause(atoms: string[], sizes: number[], start: number): number {
  let best = { end: start + 1, rank: PAUSES.length };
  let words = 0;
  for (let end = start + 1; words <= LONGEST_PIECE_WORDS; end++) {
    if (end >= atoms.length) return atoms.length;
    words += sizes[end - 1] ?? 0;
    if (words < SHORTEST_PIECE_WORDS) continue;
    const next = atoms.slice(end, end + 3).join('');
    const rank = PAUSES.findIndex(([before, after]) => after.test(next) && before.test(atoms[end - 1] ?? ''));
    const found = { end, rank: rank < 0 ? PAUSES.length : rank };
    // Without any sign of a pause, the later cut keeps more together.
    if (found.rank < best.rank || (found.rank === best.rank && found.rank >= PAUSES.length - 1)) best = found;
  }
  return best.end;
}
