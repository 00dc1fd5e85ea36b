import type { Chain } from '../density/chain.ts';
import type { Model } from '../model/model.ts';
import { tokensToSummarize } from '../model/tokens.ts';
import type { Source } from '../sources/source.ts';
import { revise } from '../writers/analysis.ts';
import type { WriteOptions, Writer } from '../writers/writer.ts';
import { type CheckedSentence, checkSentences, levelWithoutModel } from './check.ts';
import { applyToOutcome, outcomeLine } from './outcomes.ts';

async function* untilWanted(
  chains: AsyncGenerator<Chain>,
  { endsAtAnchor }: WriteOptions,
): AsyncGenerator<Chain> {
  let anchored: Chain | undefined;
  for await (const chain of chains) {
    if (endsAtAnchor && chain.stage === 'anchored') {
      anchored = chain;
      break;
    }
    yield chain;
  }
  if (anchored) yield { ...anchored, stage: 'final' };
}

/** A writer whose finished chain is shown as `written` while the model checks it. */
export function withCheck(writer: Writer, model: Model): Writer {
  async function* write(source: Source, options: WriteOptions): AsyncGenerator<Chain> {
    await model.afford(tokensToSummarize(source.passages, model.settings.contextTokens));
    for await (const draft of untilWanted(writer.write(source, options), options)) {
      const chain = { ...draft, checked: levelWithoutModel(draft.language, source) };
      if (chain.stage !== 'final') {
        yield chain;
        continue;
      }
      // A server that has just failed, or that cut the source, would give no verdicts or false ones.
      const asksModel = !model.settings.small && !chain.defect;
      if (asksModel) yield { ...chain, stage: 'written' };
      yield await checkChain(chain, source, asksModel ? model : undefined, options);
    }
  }

  // The writer's fingerprint covers this folder's code, and so the check's prompt and rules.
  return { ...writer, fingerprint: `${writer.fingerprint} checked`, write };
}

async function checkChain(
  chain: Chain,
  source: Source,
  model: Model | undefined,
  { signal, onCall }: WriteOptions,
): Promise<Chain> {
  const { language, condensed, steps, outcomes } = chain;
  const sentences = [
    ...(outcomes ?? []).map(outcomeLine),
    ...steps.flatMap(({ sources }) => sources.map(({ sentence }) => sentence)),
  ];
  const result = await checkSentences({ source, language, sentences, model, condensed, signal, onCall });
  const checked = (sentence: string): CheckedSentence[] =>
    result.sentences.filter(({ original }) => original === sentence).slice(0, 1);

  const checkedSteps = steps.map(({ sources }) => sources.flatMap(({ sentence }) => checked(sentence)));
  const summaries = steps.map(({ summary }, at) => withCorrections(summary, checkedSteps[at] ?? []));
  const measured = await revise({ source, language, steps, summaries }, signal);
  return {
    ...chain,
    checked: result.checked,
    steps: measured.map((step, at) => {
      const own = checkedSteps[at] ?? [];
      return {
        ...step,
        unsupported: [...new Set(own.flatMap(({ unsupported }) => unsupported))],
        sources: own.map(({ citation }) => citation),
        ...(step.summary !== steps[at]?.summary && { corrected: true }),
      };
    }),
    ...(outcomes && {
      outcomes: outcomes.flatMap((outcome) =>
        checked(outcomeLine(outcome)).map((line) => applyToOutcome(outcome, line)),
      ),
    }),
  };
}

/** Goes from left to right, as one sentence can be part of another. */
function withCorrections(summary: string, sentences: CheckedSentence[]): string {
  let done = '';
  let rest = summary;
  for (const { original, citation } of sentences) {
    const at = rest.indexOf(original);
    if (at < 0) continue;
    done += rest.slice(0, at) + citation.sentence;
    rest = rest.slice(at + original.length);
  }
  return done + rest;
}
