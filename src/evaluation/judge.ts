import { z } from 'zod';
import { STEP_COUNT } from '../density/chain.ts';
import { Failure } from '../failure.ts';
import { createBudget, type Limits } from '../model/budget.ts';
import { createModel } from '../model/model.ts';
import type { ModelSettings } from '../model/settings.ts';
import { estimatePrompt } from '../model/tokens.ts';
import { mean, pearson, tabulate, varies } from './arithmetic.ts';
import type { Batch } from './batch.ts';
import { firstPlaceShares } from './preference.ts';
import {
  DIMENSIONS,
  type Dimension,
  QUESTIONS,
  RATING_TOKENS,
  rate,
  ratingMessages,
  ratingSchema,
} from './rating.ts';
import { type VotedChainLine, votedChainLineSchema } from './records.ts';

/** The ratings of each step of one chain. */
const judgedSchema = z.object({ ratings: z.array(z.record(z.enum(DIMENSIONS), ratingSchema)) });

export interface JudgedChain {
  ratings: Record<Dimension, number>[];
  votes: number[];
}

interface Correlation {
  r: number | null;
  undefinedBecause?: string;
}

export interface Judgement {
  chains: number;
  /** Mean ratings. */
  steps: ({ step: number; summaries: number } & Record<Dimension, number | null>)[];
  /** Absent when no chain has votes. */
  correlation?: { summaries: number } & Record<Dimension, Correlation>;
}

/** One call for each rating, as in the paper, so that no rating is anchored on another. */
export function judgingBatch(
  settings: ModelSettings,
  limits: Limits,
): Batch<VotedChainLine, z.infer<typeof judgedSchema>> {
  const shared = createModel(settings);
  return {
    schema: votedChainLineSchema,
    resultSchema: judgedSchema,
    recipe: ['judge', settings.model, DIMENSIONS.map((dimension) => ratingMessages(dimension, '', ''))],
    basis: ({ article, steps }) => [article, ...steps.map(({ summary }) => summary)],
    async work({ article, steps }, signal) {
      const model = shared.within(createBudget(limits));
      const ratings = steps.map((): Partial<Record<Dimension, number>> => ({}));
      const calls = steps
        .flatMap(({ summary }, index) =>
          DIMENSIONS.map((dimension) => ({
            index,
            dimension,
            messages: ratingMessages(dimension, article, summary),
          })),
        )
        // A local server keeps only its last prompt, so the calls that share the article go together.
        .sort(
          (a, b) => Number(QUESTIONS[b.dimension].seesArticle) - Number(QUESTIONS[a.dimension].seesArticle),
        );
      // Rated against part of its article, a faithful summary would seem invented.
      if (calls.some(({ messages }) => estimatePrompt(messages) + RATING_TOKENS > settings.contextTokens))
        throw new Failure('eval_past_window');
      for (const { index, dimension, messages } of calls)
        ratings[index] = { ...ratings[index], [dimension]: await rate(model, messages, signal) };
      return judgedSchema.parse({ ratings });
    },
  };
}

function correlate(ratings: number[], shares: number[]): Correlation {
  const r = pearson(ratings, shares);
  if (r !== null) return { r };
  return {
    r,
    undefinedBecause: varies(shares)
      ? 'every summary has the same rating'
      : 'every summary has the same share of votes',
  };
}

export function summarizeRatings(chains: JudgedChain[]): Judgement {
  const steps = Array.from({ length: STEP_COUNT }, (_, index) => {
    const rated = chains.flatMap(({ ratings }) => ratings[index] ?? []);
    return {
      step: index + 1,
      summaries: rated.length,
      ...tabulate(DIMENSIONS, (dimension) => mean(rated.map((one) => one[dimension]))),
    };
  }).filter(({ summaries }) => summaries > 0);

  // Shares rather than counts, so that a chain with more voters doesn't seem better.
  const voted = chains.filter(({ votes }) => votes.length > 0);
  const rated = voted.flatMap(({ ratings }) => ratings);
  const shares = voted.flatMap(({ ratings, votes }) => firstPlaceShares(votes).slice(0, ratings.length));
  if (voted.length === 0) return { chains: chains.length, steps };
  const correlations = tabulate(DIMENSIONS, (dimension) =>
    correlate(
      rated.map((one) => one[dimension]),
      shares,
    ),
  );
  return { chains: chains.length, steps, correlation: { summaries: rated.length, ...correlations } };
}
