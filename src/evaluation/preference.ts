import { STEP_COUNT } from '../density/chain.ts';

/** How many of the votes each step won. */
function tally(votes: number[]): number[] {
  return Array.from({ length: STEP_COUNT }, (_, index) => votes.filter((vote) => vote === index + 1).length);
}

/** The percentage of the votes that each step won; zeros when there are none. */
export function firstPlaceShares(votes: number[]): number[] {
  return tally(votes).map((count) => (count === 0 ? 0 : (100 * count) / votes.length));
}
