import { z } from 'zod';
import { splitSentences } from '../../src/text/sentences.ts';
import { asSource, readData, share } from '../jsonl.ts';
import { type Case, halfOf, isFlagged, type Scored } from './cases.ts';

interface Summary extends Case {
  unfaithful: boolean;
  flaggedByGpt4o: boolean;
}

const rows = await readData(
  'faithbench.jsonl',
  z.object({
    id: z.string(),
    source: z.string(),
    summary: z.string(),
    label: z.string(),
    flaggedByGpt4o: z.boolean(),
  }),
);
const sources = [...new Set(rows.map(({ source }) => source))];

/** Split by source, since each has up to ten summaries that err alike. */
export const faithbenchCases: Summary[] = rows.map(({ id, source, summary, label, flaggedByGpt4o }) => ({
  id,
  half: halfOf(sources.indexOf(source)),
  source: asSource(source, 'en'),
  language: 'en',
  sentences: splitSentences(summary),
  unfaithful: label === 'unfaithful',
  flaggedByGpt4o,
}));

export function faithbenchFigures(scored: Scored<Summary>[]): Record<string, string> {
  const withLabel = (label: boolean): Scored<Summary>[] =>
    scored.filter(({ unfaithful }) => unfaithful === label);
  const ours = ({ result }: Scored<Summary>): boolean => result.sentences.some(isFlagged);
  const balancedAccuracy = (flags: typeof ours): string => {
    const right = (label: boolean): number =>
      withLabel(label).filter((item) => flags(item) === label).length / withLabel(label).length;
    return ((right(true) + right(false)) / 2).toFixed(3);
  };
  return {
    caught: share(withLabel(true).map(ours)),
    'false alarms': share(withLabel(false).map(ours)),
    'balanced accuracy': balancedAccuracy(ours),
    'GPT-4o’s': balancedAccuracy(({ flaggedByGpt4o }) => flaggedByGpt4o),
    'a verdict on every sentence': share(scored.map(({ result }) => result.checked === 'claims')),
  };
}
