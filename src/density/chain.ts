import type { z } from 'zod';
import type * as schemas from './chain-schema.ts';

export const STEP_COUNT = 5;

/** The step that readers see first, and that the others are measured against. */
export const ANCHOR_STEP = 3;

/** Stands for what excerpts leave out, inside a line or as a line of its own. */
export const GAP = '…';

/** A step as a writer first puts it, before it is measured. */
export interface Draft {
  /** The entities that the writer says it added. */
  missing: string[];
  summary: string;
}

export type Citation = z.infer<typeof schemas.citationSchema>;
export type Line = z.infer<typeof schemas.lineSchema>;
export type LeftOut = z.infer<typeof schemas.leftOutSchema>;
export type Outcome = z.infer<typeof schemas.outcomeSchema>;
export type Step = z.infer<typeof schemas.stepSchema>;
export type Chain = z.infer<typeof schemas.chainSchema>;

/** The wanted step, or the last one when the chain is shorter. */
export function stepAt(chain: Chain, wanted: number): Step | undefined {
  return chain.steps[Math.min(wanted, chain.steps.length) - 1];
}
