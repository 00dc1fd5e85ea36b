// Usage: npx tsx bench/questions.ts DATA RUNS. With a model configured, it answers and judges what RUNS lacks.
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { loadConfig } from '../src/config.ts';
import type { Chain } from '../src/density/chain.ts';
import { median } from '../src/evaluation/arithmetic.ts';
import { createModel } from '../src/model/model.ts';
import { answerQuestion } from '../src/questions/answer.ts';
import { readPassages } from '../src/sources/read.ts';
import type { Source } from '../src/sources/source.ts';
import { type Run, readSaved, recording, saveMissing } from './chain/runs.ts';
import { readData, share } from './jsonl.ts';

interface Sample {
  id: string;
  source: Source;
  question: string;
  /** Neither is there for a question that the meeting doesn't answer. */
  answer?: string;
  turns?: [number, number][];
}

/** The meetings used, each with model-written questions that are on its subject but that it doesn't answer. */
const UNANSWERABLE: Record<string, string[]> = {
  'product-0': ['How long a warranty will the remote have?', 'Which factory will make the remote?'],
  'product-1': [
    'Which supplier did they choose for the microchip?',
    'How many grams should the remote weigh?',
    'What did the Project Manager say about patents?',
  ],
  'product-5': [
    'What did they decide about the packaging?',
    'Which retailers have agreed to stock the remote?',
  ],
  'committee-1': [
    'What is Dr David Blaney’s salary?',
    'In what year was Cardiff University founded?',
    'Which law firm advises the funding council?',
  ],
};
const CONCURRENCY = 50;

const meetings = await readData(
  'meetings.jsonl',
  z.object({
    id: z.string(),
    turns: z.array(z.object({ speaker: z.string(), text: z.string() })),
    questions: z.array(
      z.object({
        question: z.string(),
        answer: z.string(),
        turns: z.array(z.tuple([z.number(), z.number()])),
      }),
    ),
  }),
);
const samples: Sample[] = [];
for (const { id, turns, questions } of meetings.filter(({ id }) => id in UNANSWERABLE)) {
  // Each turn's index is its place, so that a citation can be traced to it.
  const passages = turns.map((turn, seconds) => ({ ...turn, place: { seconds } }));
  const source = await readPassages({ kind: 'transcript', passages });
  const all = [...questions, ...(UNANSWERABLE[id] ?? []).map((question) => ({ question }))];
  samples.push(...all.map((asked, at) => ({ ...asked, id: `${id}/${at}`, source })));
}
const answerable = samples.filter(({ answer }) => answer);

const folder = process.argv[3];
if (!folder) throw new Error('Usage: npx tsx bench/questions.ts DATA RUNS');
await mkdir(folder, { recursive: true });
const [answersPath, verdictsPath] = [join(folder, 'answers.jsonl'), join(folder, 'verdicts.jsonl')];

async function savedAnswers(): Promise<Map<string, Chain>> {
  const saved = await readSaved<{ id: string; chain: Chain }>(answersPath);
  return new Map(saved.map(({ id, chain }) => [id, chain]));
}

const settings = loadConfig().model;
if (settings) {
  const model = createModel(settings);
  await saveMissing(answersPath, samples, CONCURRENCY, async ({ source, question }) => {
    const calls: Run['calls'] = [];
    return { chain: await answerQuestion({ source, question }, recording(model, calls)), calls };
  });
  const answers = await savedAnswers();
  await saveMissing(verdictsPath, answerable, CONCURRENCY, async ({ id, question, answer }) => {
    const content = `A question about a meeting: ${question}
The reference answer, by someone who read the transcript: ${answer}
A short answer to be judged: ${answers.get(id)?.steps[0]?.summary || 'The source doesn’t say.'}
The short answer is right if it gives the reference's main point and contradicts none of it. It may leave out lesser details, or add some. Reply with JSON alone: {"why":"one sentence","right":true or false}`;
    return { reply: (await model.complete({ messages: [{ role: 'user', content }], maxTokens: 300 })).text };
  });
}

const citedTurns = (chain: Chain | undefined): number[] =>
  (chain?.steps[0]?.sources ?? [])
    .flatMap(({ places }) => places ?? [])
    .flatMap((place) => (place && 'seconds' in place ? place.seconds : []));
const isInSpan = ({ turns = [] }: Sample, turn: number): boolean =>
  turns.some(([from, to]) => turn >= from && turn <= to);

function figures(answers: Map<string, Chain>, isRight?: (id: string) => boolean): object {
  const cited = ({ id }: Sample): number[] => citedTurns(answers.get(id));
  const isPlaced = (sample: Sample): boolean => cited(sample).some((turn) => isInSpan(sample, turn));
  const isDeclined = ({ id }: Sample): boolean => answers.get(id)?.focusAbsent === true;
  return {
    ...(isRight && {
      right: share(answerable.map(({ id }) => isRight(id))),
      'right, with a place in the span': share(answerable.map((one) => isRight(one.id) && isPlaced(one))),
    }),
    'a place in the span': share(answerable.map(isPlaced)),
    'of all places': share(answerable.flatMap((one) => cited(one).map((turn) => isInSpan(one, turn)))),
    'answerable, declined': share(answerable.map(isDeclined)),
    'unanswerable, declined': share(samples.filter(({ answer }) => !answer).map(isDeclined)),
    'median words': median(answerable.map(({ id }) => answers.get(id)?.steps[0]?.words ?? 0)),
  };
}

const closest = new Map<string, Chain>();
for (const { id, source, question } of samples)
  closest.set(id, await answerQuestion({ source, question }, undefined));
console.log('No model', figures(closest));

const verdicts = await readSaved<{ id: string; reply: string }>(verdictsPath);
const right = new Set(verdicts.filter(({ reply }) => JSON.parse(reply).right === true).map(({ id }) => id));
if (verdicts.length > 0)
  console.log(
    'Model',
    figures(await savedAnswers(), (id) => right.has(id)),
  );
