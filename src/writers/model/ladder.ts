import { ANCHOR_STEP, type Draft, STEP_COUNT, type Step } from '../../density/chain.ts';
import type { Assessment } from '../../density/rules.ts';
import { assess } from '../analysis.ts';
import type { Job } from './job.ts';

/** Drafts in the order that a reader would get them, measured. */
export interface Ladder extends Assessment {
  drafts: Draft[];
}

/** An invented name misleads a reader more than a step that fails to be denser, and that more than an odd length. */
const COST = { absent: 1000, unsupported: 4, padded: 4, notDenser: 2, length: 1 };
/** Breaks ties in favour of leaving a step where it is. */
const COST_OF_MOVING = 0.01;
const BEAM = 8;

export async function measure({ source, target, signal }: Job, drafts: Draft[]): Promise<Ladder> {
  return { drafts, ...(await assess({ source, language: target.language, drafts }, signal)) };
}

/** Drops each draft that repeats an earlier one, case and punctuation aside. */
export function withoutRepeats(drafts: Draft[]): Draft[] {
  const keys = drafts.map(({ summary }) => summary.toLowerCase().replace(/[^\p{L}\p{N}]/gu, ''));
  return drafts.filter((_, at) => keys.indexOf(keys[at] ?? '') === at);
}

/** Zero for five steps that meet every rule. */
function costOf({ steps, verdicts }: Ladder): number {
  const faults = verdicts.map(
    ({ sameLength, denser }, at) =>
      (steps[at]?.unsupported.length ?? 0) * COST.unsupported +
      (isPadded(steps[at]) ? COST.padded : 0) +
      (denser ? 0 : COST.notDenser) +
      (sameLength ? 0 : COST.length),
  );
  return faults.reduce((sum, cost) => sum + cost, (STEP_COUNT - steps.length) * COST.absent);
}

/** Saying a sentence twice raises a step's length and its count of entities, and tells the reader nothing. */
function isPadded(step: Step | undefined): boolean {
  const sentences = step?.sources.map(({ sentence }) => sentence) ?? [];
  return new Set(sentences).size < sentences.length;
}

/** The best ladder that the candidates make around the current anchor. The current one stays unless it is beaten. */
export async function bestLadder(job: Job, current: Ladder, candidates: Draft[]): Promise<Ladder> {
  const anchor = current.drafts.slice(ANCHOR_STEP - 1, ANCHOR_STEP);
  const pool = withoutRepeats([...anchor, ...current.drafts, ...candidates]).slice(1);
  const extend = (drafts: Draft[]): Draft[][] =>
    pool.filter((draft) => !drafts.includes(draft)).map((draft) => [...drafts, draft]);
  const rank = (ladder: Ladder): number =>
    costOf(ladder) +
    ladder.drafts.filter((draft, at) => draft !== current.drafts[at]).length * COST_OF_MOVING;

  let best = current;
  let options = extend([])
    .flatMap(extend)
    .map((below) => [...below, ...anchor]);
  for (let height = ANCHOR_STEP; height <= STEP_COUNT; height++) {
    const ladders: Ladder[] = [];
    // One at a time, so that another request's step 3 never waits behind the whole search.
    for (const drafts of options) ladders.push(await measure(job, drafts));
    const beam = ladders.sort((a, b) => rank(a) - rank(b)).slice(0, BEAM);
    best = beam[0] ?? best;
    options = beam.flatMap(({ drafts }) => extend(drafts));
  }
  return costOf(best) < costOf(current) ? best : current;
}
