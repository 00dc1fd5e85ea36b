import { assessDrafts, declaredAmong } from '../density/assess.ts';
import type { Draft, Step } from '../density/chain.ts';
import { indexSource } from '../density/citations.ts';
import { type Reading, readSummary } from '../density/measure.ts';
import type { RulesMet } from '../density/rules.ts';
import { sourceText } from '../sources/passages.ts';
import { readText } from '../sources/read.ts';
import type { Source } from '../sources/source.ts';
import { align } from '../text/alignment.ts';
import { loadLanguage } from '../text/language.ts';
import type { LanguageRules } from '../text/languages/rules.ts';
import { mean } from './arithmetic.ts';
import { extractiveDensity, indexTokens } from './extractiveness.ts';
import { type ChainLine, referenceOf } from './records.ts';

export const MEASURES = [
  'tokens',
  'entities',
  'density',
  'extractiveDensity',
  'fusion',
  'sentenceRank',
] as const;
export const RULES = ['grounded', 'sameLength', 'denser'] as const;

export type Measure = (typeof MEASURES)[number];
export type Rule = (typeof RULES)[number];

/** A baseline is no part of a chain, so of the rules only `grounded` applies to it. */
export type MeasuredSummary = Record<Measure, number | null> & Partial<Pick<RulesMet, Rule>>;

export interface MeasuredChain {
  source: Source;
  rules: LanguageRules;
  /** The steps as the bot would hold them. */
  assessed: Step[];
  steps: MeasuredSummary[];
  vanilla?: MeasuredSummary;
  human?: MeasuredSummary;
}

/** Fewer words than this can't be trusted to show that a summary is in another language than its source. */
const FEWEST_TELLING_WORDS = 20;

async function languageOf(summary: string, source: Source): Promise<string> {
  const { language, words } = await readText(summary);
  return words < FEWEST_TELLING_WORDS || language === 'und' ? source.language : language;
}

/** `run` writes `added` where a writer gives `missing`. */
function toDraft({ summary, missing, added }: ChainLine['steps'][number], reading: Reading): Draft {
  return { summary, missing: missing ?? declaredAmong(added ?? [], reading) };
}

export async function measureChain(line: ChainLine): Promise<MeasuredChain> {
  const source = await readText(line.article);
  const summaries = line.steps.map(({ summary }) => summary);
  const rules = await loadLanguage(line.language ?? (await languageOf(summaries.join('\n\n'), source)));
  const indexed = indexSource(source);
  const tokens = indexTokens(sourceText(source));

  function measure(reading: Reading, { language }: LanguageRules): MeasuredSummary {
    // What a writer declares is left out, as in the paper, so that steps and baselines are counted alike.
    const entities = reading.entities.length;
    const aligned = reading.sources.map(({ sentence }) => align(sentence, indexed.index));
    const translated = language !== source.language && source.language !== 'und';
    return {
      tokens: reading.tokens,
      entities,
      density: entities / reading.tokens,
      extractiveDensity: translated ? null : extractiveDensity(reading.summary, tokens),
      fusion: translated ? null : mean(aligned.map((positions) => positions.length)),
      sentenceRank: translated ? null : mean(aligned.flat().map((position) => position + 1)),
      grounded: reading.unsupported.length === 0,
    };
  }

  async function measureBaseline(summary?: string | null): Promise<MeasuredSummary | undefined> {
    if (!summary) return undefined;
    const own =
      rules.language === source.language ? rules : await loadLanguage(await languageOf(summary, source));
    return measure(readSummary(summary, own, indexed), own);
  }

  const readings = new Map<string, Reading>();
  const read = (summary: string): Reading => {
    const reading = readings.get(summary) ?? readSummary(summary, rules, indexed);
    readings.set(summary, reading);
    return reading;
  };
  const drafts = line.steps.map((step) => toDraft(step, read(step.summary)));
  const { steps: assessed, verdicts } = assessDrafts(drafts, rules, indexed, read);
  return {
    source,
    rules,
    assessed,
    steps: summaries.map((summary, at) => ({ ...measure(read(summary), rules), ...verdicts[at] })),
    vanilla: await measureBaseline(line.vanilla),
    human: await measureBaseline(referenceOf(line)),
  };
}
