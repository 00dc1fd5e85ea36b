import { STEP_COUNT } from '../density/chain.ts';
import { mean, tabulate } from './arithmetic.ts';
import {
  MEASURES,
  type Measure,
  type MeasuredChain,
  type MeasuredSummary,
  RULES,
  type Rule,
} from './measures.ts';

/** The mean of each measure, and the share of summaries, from 0 to 1, that meet each rule. */
export type Row = { summaries: number } & Record<Measure | Rule, number | null>;

export interface Statistics {
  chains: number;
  /** The languages of the steps. */
  languages: string[];
  /** Those of `languages` in which names can't be told from other words, so that entities are mostly numbers. */
  namesUnseen: string[];
  steps: (Row & { step: number })[];
  vanilla?: Row;
  human?: Row;
  /** The share of chains that meet a rule at every step. */
  rules: Record<Rule | 'fiveSteps' | 'all', number | null>;
}

const share = (verdicts: (boolean | undefined)[]): number | null =>
  mean(verdicts.map((verdict) => (verdict === undefined ? null : Number(verdict))));

function toRow(summaries: MeasuredSummary[]): Row {
  return {
    summaries: summaries.length,
    ...tabulate(MEASURES, (measure) => mean(summaries.map((summary) => summary[measure]))),
    ...tabulate(RULES, (rule) => share(summaries.map((summary) => summary[rule]))),
  };
}

const meets = ({ steps }: MeasuredChain, rule: Rule): boolean => steps.every((step) => step[rule]);

/** A shorter chain has had fewer chances to break a rule, so it doesn't count as meeting them all. */
export function meetsAllRules(chain: MeasuredChain): boolean {
  return chain.steps.length === STEP_COUNT && RULES.every((rule) => meets(chain, rule));
}

/** Each row is over the chains that have its step or baseline. */
export function gatherStatistics(chains: MeasuredChain[]): Statistics {
  const baseline = (name: 'vanilla' | 'human'): Row | undefined => {
    const summaries = chains.flatMap((chain) => chain[name] ?? []);
    return summaries.length > 0 ? toRow(summaries) : undefined;
  };
  const languagesOf = (some: MeasuredChain[]): string[] =>
    [...new Set(some.map(({ rules }) => rules.language))].sort();
  return {
    chains: chains.length,
    languages: languagesOf(chains),
    namesUnseen: languagesOf(chains.filter(({ rules }) => !rules.seesNames)),
    steps: Array.from({ length: STEP_COUNT }, (_, at) => ({
      step: at + 1,
      ...toRow(chains.flatMap(({ steps }) => steps[at] ?? [])),
    })).filter(({ summaries }) => summaries > 0),
    vanilla: baseline('vanilla'),
    human: baseline('human'),
    rules: {
      ...tabulate(RULES, (rule) => share(chains.map((chain) => meets(chain, rule)))),
      fiveSteps: share(chains.map(({ steps }) => steps.length === STEP_COUNT)),
      all: share(chains.map(meetsAllRules)),
    },
  };
}
