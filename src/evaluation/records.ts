import { z } from 'zod';
import { STEP_COUNT } from '../density/chain.ts';
import { findLanguage } from '../options.ts';

// The lines that the commands read. Fields that a command doesn't use are ignored, and null counts as absent.

const must = (what: string): { error: z.core.$ZodErrorMap } => ({
  error: ({ input }) => (input === undefined ? 'is missing' : `must be ${what}`),
});

const AN_OBJECT = must('a JSON object');
const A_STEP = must(`a step number from 1 to ${STEP_COUNT}`);

const text = z.string(must('a string')).regex(/\S/, 'is empty');

/** Summaries copied from pages have no-break spaces, across which the tagger sees no names. */
const withPlainSpaces = (summary: string): string => summary.replace(/[\u00a0\u2000-\u200a\u202f]/g, ' ');

export const idSchema = z.union(
  [z.string(), z.int(must('a string, since it is too large a number'))],
  must('a string or a whole number'),
);

/** A summary to compare with, whole or as a list of sentences. Spreadsheets write a missing one as "". */
const baseline = z
  .union([z.string(), z.array(z.string())], must('a string or a list of strings'))
  .transform((summary) => withPlainSpaces([summary].flat().join('\n')).trim() || undefined)
  .nullish();

const votes = z
  .array(z.int(A_STEP).min(1, A_STEP).max(STEP_COUNT, A_STEP), must('a list of step numbers'))
  .nullish();

const entityNames = z.array(z.string(must('a string')), must('a list of strings')).nullish();

const steps = z
  .array(
    z.object(
      { summary: text.transform(withPlainSpaces), missing: entityNames, added: entityNames },
      must('an object with a summary'),
    ),
    must('a list'),
  )
  .min(1, 'is empty')
  .max(STEP_COUNT, `must hold at most ${STEP_COUNT} steps`);

function checkVotes(
  line: { steps?: unknown[] | null; votes?: number[] | null },
  context: z.RefinementCtx,
): void {
  const count = line.steps?.length ?? STEP_COUNT;
  if (line.votes?.some((vote) => vote > count && vote <= STEP_COUNT))
    context.addIssue({
      code: 'custom',
      path: ['votes'],
      message: `name a step past the chain's last, ${count}`,
    });
}

export const articleLineSchema = z.object(
  { id: idSchema.nullish(), article: text, reference: baseline, highlights: baseline },
  AN_OBJECT,
);

export const chainLineSchema = articleLineSchema.extend({
  steps,
  vanilla: baseline,
  /** The summaries' language, where it may differ from the article's. */
  language: z.string(must('a language code')).transform(findLanguage).nullish(),
});

export const votedChainLineSchema = chainLineSchema.extend({ votes }).superRefine(checkVotes);

export const ballotLineSchema = z
  .object({ steps: z.array(z.unknown(), must('a list')).nullish(), votes }, AN_OBJECT)
  .superRefine(checkVotes);

export type ArticleLine = z.infer<typeof articleLineSchema>;
export type ChainLine = z.infer<typeof chainLineSchema>;
export type VotedChainLine = z.infer<typeof votedChainLineSchema>;

/** The summary that a person wrote. CNN/DailyMail calls it `highlights`. */
export const referenceOf = (line: ArticleLine): string | undefined =>
  line.reference ?? line.highlights ?? undefined;
