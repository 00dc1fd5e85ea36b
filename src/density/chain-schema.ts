// Apart from chain.ts, so that the threads which only need its types don't load zod.
import { z } from 'zod';
import { placeSchema } from '../sources/source-schema.ts';

export const citationSchema = z.object({
  sentence: z.string(),
  /** The source's words behind the sentence. Empty where none can be found. */
  support: z.array(z.string()),
  /** Where each of `support` stands, in a source that has places. */
  places: z.array(placeSchema.nullable()).optional(),
});

/** A recap's lines have a `section`, and a topic that the model wrote has a `title`. */
export const lineSchema = citationSchema.extend({
  section: z.enum(['forYou', 'topics', 'alerts']).optional(),
  title: z.string().optional(),
});

/** What a recap has no room for: a few subjects by name, and counts of the rest. */
export const leftOutSchema = z.object({
  subjects: z.array(citationSchema),
  mentions: z.number(),
  conversations: z.number(),
  alerts: z.number(),
});

export const stepSchema = z.object({
  step: z.number().int(),
  summary: z.string(),
  /** Entities that the step before lacks, spelled exactly as in `summary`. */
  added: z.array(z.string()),
  entities: z.number(),
  /** Length in the chain's `unit`. */
  words: z.number(),
  tokens: z.number(),
  density: z.number(),
  /** The words that the source doesn't bear out, spelled exactly as in `summary`. */
  unsupported: z.array(z.string()),
  /** Each sentence of the summary, in order. */
  sources: z.array(lineSchema),
  /** Whether the check changed a sentence that the source didn't bear out. */
  corrected: z.boolean().optional(),
});

/** A line under a conversation's summary, the same at every step. Its words are its `sentence`. */
export const outcomeSchema = citationSchema.extend({
  kind: z.enum(['decided', 'todo', 'open']),
  /** Who is to do it and by when, as they were said. Neither is repeated in `sentence`. */
  owner: z.string().optional(),
  due: z.string().optional(),
  unsupported: z.array(z.string()),
});

export const chainSchema = z.object({
  /**
   * `drafting`: the steps are progress and may change. `anchored`: step 3 exists, and later steps may follow.
   * `written`: every step exists, and only the check may change one. `final`: nothing will change.
   */
  stage: z.enum(['drafting', 'anchored', 'written', 'final']),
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
  /** Whether the model's notes on a long source ended at their limit. */
  notesCut: z.boolean().optional(),
  /** Whether the source has nothing on the focus that was asked for. */
  focusAbsent: z.boolean().optional(),
  /** The most that was checked: each sentence's `claims`, its `names` and numbers (the default), or only `numbers`. */
  checked: z.enum(['claims', 'names', 'numbers']).optional(),
  /** `lines`: each of a step's `sources` is a line of its own, followed by its places. */
  layout: z.literal('lines').optional(),
  outcomes: z.array(outcomeSchema).optional(),
  leftOut: leftOutSchema.optional(),
  /** Numbered from 1, without gaps. */
  steps: z.array(stepSchema),
});
