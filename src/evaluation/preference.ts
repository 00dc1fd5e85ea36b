import { STEP_COUNT } from '../density/chain.ts';
import { mean, median, sum, varies } from './arithmetic.ts';

export interface Preference {
  /** Chains with at least one vote. */
  chains: number;
  votes: number;
  /** `share` is a percentage. */
  steps: { step: number; votes: number; share: number }[];
  medianStep: number | null;
  expectedStep: number | null;
  kappa: number | null;
  /** Why `kappa` is null, when it is. */
  kappaUndefined?: string;
}

/** How many of the votes each step won. */
function tally(votes: number[]): number[] {
  return Array.from({ length: STEP_COUNT }, (_, index) => votes.filter((vote) => vote === index + 1).length);
}

/** The percentage of the votes that each step won; zeros when there are none. */
export function firstPlaceShares(votes: number[]): number[] {
  return tally(votes).map((count) => (count === 0 ? 0 : (100 * count) / votes.length));
}

function whyNoKappa(ballots: number[][]): string | undefined {
  const sizes = ballots.map((ballot) => ballot.length).sort((a, b) => a - b);
  if (ballots.length < 2) return 'it needs votes on two or more chains';
  if (varies(sizes))
    return `it needs the same number of votes on every chain, and these have ${sizes[0]} to ${sizes.at(-1)}`;
  if (sizes[0] === 1) return 'it needs two or more votes on each chain';
  if (!varies(ballots.flat())) return 'every vote is for the same step';
  return undefined;
}

/** The share of pairs of votes that name the same step. */
function agreement(ballot: number[]): number {
  return sum(tally(ballot).map((count) => count * (count - 1))) / (ballot.length * (ballot.length - 1));
}

function fleissKappa(ballots: number[][]): number {
  const observed = sum(ballots.map(agreement)) / ballots.length;
  const byChance = sum(firstPlaceShares(ballots.flat()).map((share) => (share / 100) ** 2));
  return (observed - byChance) / (1 - byChance);
}

/** A ballot is the steps that people voted for on one chain. */
export function measurePreference(allBallots: number[][]): Preference {
  const ballots = allBallots.filter((ballot) => ballot.length > 0);
  const votes = ballots.flat();
  const shares = firstPlaceShares(votes);
  const kappaUndefined = whyNoKappa(ballots);
  return {
    chains: ballots.length,
    votes: votes.length,
    steps: tally(votes).map((count, index) => ({ step: index + 1, votes: count, share: shares[index] ?? 0 })),
    medianStep: median(votes),
    expectedStep: mean(votes),
    ...(kappaUndefined ? { kappa: null, kappaUndefined } : { kappa: fleissKappa(ballots) }),
  };
}
