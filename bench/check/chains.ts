import { createHash } from 'node:crypto';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { chooseWriter } from '../../src/check/choose-writer.ts';
import { outcomeLine } from '../../src/check/outcomes.ts';
import { ANCHOR_STEP, type Chain } from '../../src/density/chain.ts';
import { sum } from '../../src/evaluation/arithmetic.ts';
import type { CompletionRequest } from '../../src/model/completion.ts';
import type { Model } from '../../src/model/model.ts';
import { openingMessages } from '../../src/prompts/opening.ts';
import { quote } from '../../src/prompts/quote.ts';
import { type Run, recording } from '../chain/runs.ts';
import { loadSets, type Sample } from '../chain/sources.ts';
import { share } from '../jsonl.ts';
import { type Half, halfOf } from './cases.ts';

export interface ChainRun {
  id: string;
  written: Chain;
  final: Chain;
  /** In o200k tokens. `opening` is the schema and the messages that every call starts with. The check is last. */
  calls: { opening: number; input: number; output: number; reply: string }[];
}

/** A sentence that the check corrected, or else pointed out. */
interface Change {
  before: string;
  after?: string;
}

export interface Judged {
  id: string;
  /** In the order that the judge saw them. */
  sentences: string[];
  reply: string;
}

/** gpt-6-luna's, in dollars for a million tokens. */
const PRICES = { input: 0.1, cached: 0.01, cacheWrite: 0.125, output: 0.5 };
const SHORTEST_CACHED = 1024;

const JUDGE_TASK = `For each numbered sentence, decide whether the source bears it out. Other words, translation, fair rounding and leaving things out are fine. A line that starts with "decided:", "todo:" or "open:" also claims that status, and any owner and due date. Answer false only if a careful editor would have to change the sentence, because the source contradicts a part of it or doesn't support it. Reply with JSON alone: {"why":"a few words on each","borneOut":[true or false for each sentence, in order]}`;

export async function chainSamples(half: Half): Promise<Sample[]> {
  const { mixed = [], tuning = [], threads = [] } = await loadSets();
  const talk = threads.filter((_, at) => halfOf(at) === half);
  return [...(half === 'held-out' ? mixed : tuning).filter(({ group }) => group !== 'thread'), ...talk];
}

export async function writeChain(model: Model, { source, language }: Sample): Promise<Partial<ChainRun>> {
  const requests: CompletionRequest[] = [];
  const replies: Run['calls'] = [];
  const stream: Model['stream'] = (request) => {
    requests.push(request);
    return model.stream(request);
  };
  const chains: Chain[] = [];
  const writer = await chooseWriter(recording({ ...model, stream }, replies));
  for await (const chain of writer.write(source, { language })) chains.push(chain);

  const tokensIn = (...texts: string[]): number =>
    countTokens(texts.join('\n'), { disallowedSpecial: new Set() });
  const calls = requests.map(({ format, messages }, at) => {
    const texts = [JSON.stringify(format?.schema), ...messages.map(({ content }) => content)];
    const reply = replies[at]?.reply ?? '';
    const opening = tokensIn(...texts.slice(0, 1 + openingMessages(source).length));
    return { opening, input: tokensIn(...texts), output: tokensIn(reply), reply };
  });
  return { written: chains.at(-2), final: chains.at(-1), calls };
}

function changesIn({ written, final }: ChainRun): Change[] {
  const linesOf = ({ steps, outcomes = [] }: Chain): { text: string; faults: string[] }[] => [
    ...steps.flatMap(({ sources, unsupported }) =>
      sources.map(({ sentence }) => ({ text: sentence, faults: unsupported })),
    ),
    ...outcomes.map((outcome) => ({ text: outcomeLine(outcome), faults: outcome.unsupported })),
  ];
  const before = linesOf(written);
  const changes = new Map<string, Change>();
  linesOf(final).forEach(({ text, faults }, at) => {
    const original = before[at]?.text ?? '';
    if (text !== original) changes.set(original, { before: original, after: text });
    else if (faults.some((fault) => text.includes(fault))) changes.set(original, { before: original });
  });
  return [...changes.values()];
}

/** The judge sees sentences and their corrections shuffled together, and isn't told that any was flagged. */
export async function judge(
  model: Model,
  { id, source }: Sample,
  runs: ChainRun[],
): Promise<Omit<Judged, 'id'>> {
  const rank = (text: string): string => createHash('sha256').update(text).digest('hex');
  const changes = runs.filter((run) => run.id === id).flatMap(changesIn);
  const sentences = [...new Set(changes.flatMap(({ before, after }) => [before, after ?? before]))].sort(
    (a, b) => rank(a).localeCompare(rank(b)),
  );
  if (sentences.length === 0) return { sentences, reply: '' };
  const listed = quote('summary', sentences.map((sentence, at) => `${at + 1}. ${sentence}`).join('\n'));
  const content = [openingMessages(source).at(-1)?.content, listed, JUDGE_TASK].join('\n\n');
  return {
    sentences,
    reply: (await model.complete({ messages: [{ role: 'user', content }], maxTokens: 1000 })).text,
  };
}

/** With the cache, the first call pays to write the opening and later ones read it, if it is long enough to be kept. */
function dollars(calls: ChainRun['calls'], cache: boolean): number {
  const costs = calls.map(({ opening, input, output }, at) => {
    const cachedPrice = at === 0 ? PRICES.cacheWrite : PRICES.cached;
    const openingPrice = cache && opening >= SHORTEST_CACHED ? cachedPrice : PRICES.input;
    return opening * openingPrice + (input - opening) * PRICES.input + output * PRICES.output;
  });
  return sum(costs) / 1e6;
}

export function chainFigures(runs: ChainRun[], judged: Judged[]): Record<string, string> {
  const mean = (value: (run: ChainRun) => number, digits = 0): string =>
    (sum(runs.map(value)) / runs.length).toFixed(digits);
  const tokens = (calls: (run: ChainRun) => ChainRun['calls']): string =>
    (['input', 'output'] as const)
      .map((side) => mean((run) => sum(calls(run).map((call) => call[side]))))
      .join(' in, ');
  const changes = runs.map((run) => {
    const { sentences = [], reply } = judged.find(({ id }) => id === run.id) ?? {};
    const isBorneOut = (text = ''): boolean =>
      Boolean(reply && JSON.parse(reply).borneOut[sentences.indexOf(text)]);
    return changesIn(run).map(({ before, after }) => ({
      after,
      needless: isBorneOut(before),
      mended: isBorneOut(after),
    }));
  });
  const corrections = changes.map((own) => own.filter(({ after }) => after));
  return {
    'a verdict on every sentence': share(runs.map(({ final }) => final.checked === 'claims')),
    'chains corrected': share(corrections.map((own) => own.length > 0)),
    'step 3 corrected': share(runs.map(({ final }) => final.steps[ANCHOR_STEP - 1]?.corrected === true)),
    'chains with words pointed out': share(changes.map((own) => own.some(({ after }) => !after))),
    ...(judged.length > 0 && {
      'chains with a needless correction': share(
        corrections.map((own) => own.some(({ needless }) => needless)),
      ),
      'chains with a needless flag': share(
        changes.map((own) => own.some(({ after, needless }) => !after && needless)),
      ),
      'corrections needless': share(corrections.flat().map(({ needless }) => needless)),
      'corrections borne out': share(corrections.flat().map(({ mended }) => mended)),
    }),
    'two calls': share(runs.map(({ calls }) => calls.length === 2)),
    'most calls': String(Math.max(...runs.map(({ calls }) => calls.length))),
    'tokens to write': tokens(({ calls }) => calls.slice(0, -1)),
    'tokens to check': tokens(({ calls }) => calls.slice(-1)),
    'dollars to write': mean(({ calls }) => dollars(calls.slice(0, -1), false), 5),
    dollars: mean(({ calls }) => dollars(calls, false), 5),
    'dollars with the cache': mean(({ calls }) => dollars(calls, true), 5),
  };
}
