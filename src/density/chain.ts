import { z } from 'zod';

export const STEP_COUNT = 5;

/** The step that readers see first, and that the others are measured against. */
export const ANCHOR_STEP = 3;

/** A step as a writer first puts it, before it is measured. */
export interface Draft {
  /** The entities that the writer says it added. */
  missing: string[];
  summary: string;
}

const stepSchema = z.object({
  step: z.number().int(),
  summary: z.string(),
  /** Entities that the step before lacks, spelled exactly as in `summary`. */
  added: z.array(z.string()),
  entities: z.number(),
  /** Length in the chain's `unit`. */
  words: z.number(),
  tokens: z.number(),
  density: z.number(),
  /** Names and numbers that the source lacks, spelled exactly as in `summary`. */
  unsupported: z.array(z.string()),
  /** Each sentence of the summary, with the source sentences behind it. Empty where none can be found. */
  sources: z.array(z.object({ sentence: z.string(), support: z.array(z.string()) })),
});

export const chainSchema = z.object({
  /**
   * `drafting`: the steps are progress and may change. `anchored`: step 3 exists and is fixed.
   * `final`: every step is fixed.
   */
  stage: z.enum(['drafting', 'anchored', 'final']),
  writer: z.enum(['model', 'extractive']),
  language: z.string(),
  unit: z.enum(['words', 'characters']),
  /** Whether the source was too long for the model, so that the chain was written from notes on its parts. */
  condensed: z.boolean(),
  /**
   * Why a final chain is less than it should be, and so is never cached. `interrupted`: a failure or a crash
   * ended it early. `source-cut`: the model's server turned out to have dropped part of the source.
   */
  defect: z.enum(['interrupted', 'source-cut']).optional(),
  /** Numbered from 1, without gaps. */
  steps: z.array(stepSchema),
});

export type Step = z.infer<typeof stepSchema>;
export type Chain = z.infer<typeof chainSchema>;

/** The wanted step, or the last one when the ladder is shorter. */
export function stepAt(chain: Chain, wanted: number): Step | undefined {
  return chain.steps[Math.min(wanted, chain.steps.length) - 1];
}
