import type { SentenceIndex } from './sentence-index.ts';
import { termsOf } from './terms.ts';

/** A source sentence, reduced to what it shares with the summary sentence. */
interface Candidate {
  position: number;
  length: number;
  /** One slot for each occurrence of a shared term, and of a shared pair of terms. */
  unigrams: number[];
  bigrams: number[];
}

/** The summary sentence's distinct n-grams of one size, and how far the chosen sentences cover them. */
interface Coverage {
  /** Per slot, the occurrences that are not matched yet. */
  open: number[];
  matched: number;
  /** The n-grams of the summary sentence and of the chosen sentences together. */
  total: number;
}

/**
 * The paper's alignment: keeps adding the source sentence that most raises ROUGE-1 plus ROUGE-2 F1 with
 * `sentence`, until none does. Gives positions in `index.sentences`, in the order chosen.
 */
export function align(sentence: string, index: SentenceIndex): number[] {
  const terms = termsOf(sentence).map(({ key }) => index.vocabulary.get(key) ?? -1);
  const { candidates, unigrams, bigrams } = compare(terms, index);
  const chosen: number[] = [];
  for (let score = 0; ; ) {
    let best: Candidate | undefined;
    for (const candidate of candidates) {
      const { length } = candidate;
      const next =
        f1With(unigrams, candidate.unigrams, length) + f1With(bigrams, candidate.bigrams, length - 1);
      if (next > score && !chosen.includes(candidate.position)) [best, score] = [candidate, next];
    }
    if (!best) return chosen;
    chosen.push(best.position);
    cover(unigrams, best.unigrams, best.length);
    cover(bigrams, best.bigrams, best.length - 1);
  }
}

function compare(
  terms: number[],
  index: SentenceIndex,
): { candidates: Candidate[]; unigrams: Coverage; bigrams: Coverage } {
  const size = terms.length;
  const unigrams: Coverage = { open: terms.map(() => 0), matched: 0, total: size };
  const bigrams: Coverage = { open: terms.map(() => 0), matched: 0, total: size - 1 };
  // An n-gram's slot is the place where the summary sentence first has it.
  const slots = new Int32Array(index.vocabulary.size).fill(-1);
  const pairSlots = new Map<number, number>();
  terms.forEach((term, at) => {
    if (term < 0) return;
    const slot = terms.indexOf(term);
    slots[term] = slot;
    unigrams.open[slot] = (unigrams.open[slot] ?? 0) + 1;
    const before = slots[terms[at - 1] ?? -1];
    if (before === undefined) return;
    const pairSlot = pairSlots.get(before * size + slot) ?? at;
    pairSlots.set(before * size + slot, pairSlot);
    bigrams.open[pairSlot] = (bigrams.open[pairSlot] ?? 0) + 1;
  });

  const candidates: Candidate[] = [];
  index.terms.forEach((sentence, position) => {
    const candidate: Candidate = { position, length: sentence.length, unigrams: [], bigrams: [] };
    let before = -1;
    for (const term of sentence) {
      const slot = slots[term] ?? -1;
      if (slot >= 0) candidate.unigrams.push(slot);
      const pairSlot = slot >= 0 && before >= 0 ? pairSlots.get(before * size + slot) : undefined;
      if (pairSlot !== undefined) candidate.bigrams.push(pairSlot);
      before = slot;
    }
    if (candidate.unigrams.length > 0) candidates.push(candidate);
  });
  return { candidates, unigrams, bigrams };
}

function f1With({ open, matched, total }: Coverage, slots: number[], length: number): number {
  const gain = take(open, slots);
  for (const slot of slots) open[slot] = (open[slot] ?? 0) + 1;
  return (2 * (matched + gain)) / Math.max(1, total + length);
}

function cover(coverage: Coverage, slots: number[], length: number): void {
  coverage.matched += take(coverage.open, slots);
  coverage.total += length;
}

/** Counts the slots that were still open. Counts may go below zero, which lets `f1With` undo this exactly. */
function take(open: number[], slots: number[]): number {
  let taken = 0;
  for (const slot of slots) {
    const left = open[slot] ?? 0;
    if (left > 0) taken += 1;
    open[slot] = left - 1;
  }
  return taken;
}
