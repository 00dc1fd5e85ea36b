import { createHash } from 'node:crypto';
import { ANCHOR_STEP } from '../../src/density/chain.ts';
import type { Model } from '../../src/model/model.ts';
import { quote } from '../../src/prompts/quote.ts';
import { sourceText } from '../../src/sources/passages.ts';
import type { Run } from './runs.ts';
import { type Sample, threads } from './sources.ts';

/** A judge's raw reply, and the writers in the order that it saw them. */
export interface Judgement {
  id: string;
  order: string[];
  reply: string;
}

export type Runs = Map<string, Run[]>;

const LETTERS = 'ABC';

/** What the judge is asked about one source's summaries, by the name of the set. */
const QUESTIONS: Record<string, (sample: Sample) => string> = {
  mixed: () =>
    'A busy colleague will read one of these summaries instead of the source, and act on it. Rank them from best to worst by whether they are accurate, give what matters most, and are easy to read. Length is no merit. Reply with JSON alone: {"why":"one or two sentences","ranking":["letter of the best","...","letter of the worst"]}',
  short: () =>
    'Does the summary tell the source’s main story, so that a reader would know what chiefly happened? And does it state anything that the source contradicts or lacks? Reply with JSON alone: {"why":"one or two sentences","mainStory":true or false,"error":true or false}',
  threads: ({ id }) => {
    const { decision, withdrawn = [] } = threads.find((thread) => id.endsWith(thread.id)) ?? {};
    return `The thread's outcome: ${decision?.text ?? 'Nothing was settled.'}
Plans that were withdrawn: ${withdrawn.map(({ text }) => text).join('; ') || 'none'}
Does the summary give that outcome? Does its first sentence? Does it give a withdrawn plan as current? Reply with JSON alone: {"why":"one or two sentences","outcome":true or false,"leads":true or false,"withdrawnAsCurrent":true or false}`;
  },
};

/** Shows step 3 of each writer's chain without its name, in an order that is shuffled by the source's id. */
export async function judge(
  model: Model,
  set: string,
  sample: Sample,
  runs: Runs,
): Promise<Omit<Judgement, 'id'>> {
  const rank = (name: string): string =>
    createHash('sha256')
      .update(sample.id + name)
      .digest('hex');
  const order = [...runs.keys()].sort((a, b) => rank(a).localeCompare(rank(b)));
  const summaries = order.map((name, at) => {
    const run = runs.get(name)?.find(({ id }) => id === sample.id);
    return `Summary ${LETTERS[at]}:\n${quote('summary', run?.summaries[ANCHOR_STEP - 1] ?? '(none)')}`;
  });
  const source = quote('source', `${sample.source.title}\n\n${sourceText(sample.source)}`.trim());
  const content = [source, ...summaries, QUESTIONS[set]?.(sample)].join('\n\n');
  const { text } = await model.complete({ messages: [{ role: 'user', content }], maxTokens: 1000 });
  return { order, reply: text };
}

export function saysYes({ reply }: Judgement, question: string): boolean {
  return JSON.parse(reply)[question] === true;
}

export function prefers({ order, reply }: Judgement, winner: string, loser: string): boolean {
  const place = (name: string): number => JSON.parse(reply).ranking.indexOf(LETTERS[order.indexOf(name)]);
  return place(winner) < place(loser);
}
