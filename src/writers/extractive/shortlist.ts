import { centralityOf, weighTerms } from '../../text/salience.ts';
import { contentKeys } from '../../text/terms.ts';
import type { Sentence, Sentences } from './sentences.ts';

export interface Candidate extends Sentence {
  position: number;
  /** What each of its words is worth to a summary. */
  merit: number;
  /** Whether every step must have it. */
  required?: boolean;
}

export interface Ranking {
  /** Best first. */
  candidates: Candidate[];
  weights: Map<string, number>;
}

const FEWEST_CANDIDATES = 16;
const BUDGETS_OF_CANDIDATES = 4;
const TITLE_BOOST = 1.5;
const NEAR_REPEAT = 0.7;

export function rankByMerit({ sentences, spoken }: Sentences, title: string): Ranking {
  const weights = weighTerms(sentences.map(({ keys }) => keys));
  for (const key of new Set(contentKeys(title))) weights.set(key, (weights.get(key) ?? 0) * TITLE_BOOST);

  const centrality = sentences.map(({ keys }) => centralityOf(keys, weights));
  const highest = centrality.reduce((a, b) => Math.max(a, b), Number.MIN_VALUE);
  // Articles put their point first. That holds less for a book, and for talk only of the opening remark.
  const lead = spoken ? 0.4 : sentences.length > 300 ? 0.3 : 1.2;
  const reach = spoken ? 1 : 5;
  let place = 0;
  const candidates = sentences
    .map((sentence, position): Candidate => {
      const merit =
        ((centrality[position] ?? 0) / highest + lead * Math.exp(-place / reach)) * sentence.fitness;
      place += sentence.fitness;
      return { ...sentence, position, merit };
    })
    .sort((a, b) => b.merit - a.merit);
  return { candidates, weights };
}

/** The candidates worth tagging, best first: enough to fill the length several times over, and no two alike. */
export function shortlist(ranked: Candidate[], length: number): Candidate[] {
  const chosen = ranked.filter(({ required }) => required);
  const fitting = ranked.filter((candidate) => !candidate.required && candidate.length <= length * 1.15);
  let total = 0;
  for (const candidate of fitting) {
    if (chosen.length >= FEWEST_CANDIDATES && total >= length * BUDGETS_OF_CANDIDATES) break;
    if (candidate.merit < (fitting[0]?.merit ?? 0) / 8) break;
    if (chosen.some((other) => similarity(candidate, other) > NEAR_REPEAT)) continue;
    chosen.push(candidate);
    total += candidate.length;
  }
  // When every sentence is over the length, a whole one is still better than half of one.
  return chosen.length > 0 ? chosen : ranked.slice(0, 1);
}

/** The share of the shorter sentence's terms that the other has too. */
export function similarity(a: Sentence, b: Sentence): number {
  const [ours, theirs] = [new Set(a.keys), new Set(b.keys)];
  return [...ours].filter((key) => theirs.has(key)).length / Math.max(4, Math.min(ours.size, theirs.size));
}
