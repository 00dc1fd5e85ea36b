import { ANCHOR_STEP, type Step } from './chain.ts';

/** How far a step's length may be from the anchor's, as a share of it. */
export const LENGTH_TOLERANCE = 0.2;

export interface RulesMet {
  /** Every name and number in the step occurs in the source. */
  grounded: boolean;
  /** The step is within 20% of the anchor's length. */
  sameLength: boolean;
  /** The step adds an entity, carries no fewer than the step before, and keeps those declared earlier. */
  denser: boolean;
  /** Entities declared in earlier steps that this one lacks, as they were declared. */
  dropped: string[];
}

/** A chain's steps, measured, with one verdict each. */
export interface Assessment {
  steps: Step[];
  verdicts: RulesMet[];
}

export interface MeasuredStep {
  step: Step;
  dropped: string[];
  /** Unlike `step.added`, this counts vague entities such as "first", as density does. */
  addsEntity: boolean;
  /** False when the writer declared nothing and the language hides its names, so that counts say nothing. */
  countable: boolean;
}

export function isSameLength(length: number, anchorLength: number): boolean {
  return Math.abs(length - anchorLength) <= anchorLength * LENGTH_TOLERANCE;
}

/** Applies the three rules. The anchor is step 3, or the last step while there are fewer. */
export function judge(measured: MeasuredStep[]): Assessment {
  const steps = measured.map(({ step }) => step);
  const anchor = steps.slice(0, ANCHOR_STEP).at(-1);
  const verdicts = measured.map(
    (current, at): RulesMet => ({
      grounded: current.step.unsupported.length === 0,
      sameLength: isSameLength(current.step.words, anchor?.words ?? 0),
      denser: isDenser(current, steps[at - 1]),
      dropped: current.dropped,
    }),
  );
  return { steps, verdicts };
}

function isDenser({ step, dropped, addsEntity, countable }: MeasuredStep, before: Step | undefined): boolean {
  if (!before) return true;
  if (!countable) return step.summary !== before.summary;
  return addsEntity && step.entities >= before.entities && dropped.length === 0;
}
