import { chooseWriter } from '../check/choose-writer.ts';
import type { Config } from '../config.ts';
import { Failure } from '../failure.ts';
import { createBudget, type Limits } from '../model/budget.ts';
import { createModel } from '../model/model.ts';
import { sourceText } from '../sources/passages.ts';
import { readText } from '../sources/read.ts';
import { type CallReport, finalChain, type WriteOptions } from '../writers/writer.ts';
import { sum } from './arithmetic.ts';
import type { Batch } from './batch.ts';
import {
  type ArticleLine,
  articleLineSchema,
  type ChainLine,
  chainLineSchema,
  referenceOf,
} from './records.ts';
import { vanillaMessages, writeVanilla } from './vanilla.ts';

export interface RunOptions extends Pick<WriteOptions, 'language' | 'words'> {
  vanilla?: boolean;
}

/** Writes each article's chain as the bot would, each as one request, in the shape that the other commands read. */
export async function writingBatch(
  { model: settings, ...limits }: Pick<Config, 'model' | keyof Limits>,
  { language, words, vanilla }: RunOptions,
): Promise<Batch<ArticleLine, ChainLine>> {
  if (vanilla && !settings) throw new Failure('eval_needs_model', { feature: '--vanilla' });
  const shared = settings && createModel(settings);
  const { fingerprint } = await chooseWriter(shared);
  return {
    schema: articleLineSchema,
    resultSchema: chainLineSchema,
    recipe: ['run', fingerprint, language, words, vanilla && vanillaMessages('', 'en')],
    basis: ({ article }) => article,
    async work(line, signal) {
      const model = shared?.within(createBudget(limits));
      const writer = await chooseWriter(model);
      const source = await readText(line.article, signal);
      const calls: CallReport[] = [];
      const options: WriteOptions = { language, words, signal, onCall: (call) => calls.push(call) };
      writer.check(source, options);
      // The cheap call goes first, so that its failure wastes no chain.
      const baseline =
        vanilla && model
          ? await writeVanilla(model, sourceText(source), language ?? source.language, signal)
          : undefined;
      const { stage: _, defect, steps, ...chain } = await finalChain(writer.write(source, options));
      if (defect) throw new Failure(defect === 'source-cut' ? 'model_context' : 'model_interrupted');
      return {
        ...chain,
        model: settings?.model,
        usage: {
          calls: calls.length,
          inputTokens: sum(calls.map((call) => call.inputTokens)),
          outputTokens: sum(calls.map((call) => call.outputTokens)),
        },
        steps: steps.map(({ sources: _, ...step }) => step),
        vanilla: baseline,
        reference: referenceOf(line),
        article: line.article,
      };
    },
  };
}
