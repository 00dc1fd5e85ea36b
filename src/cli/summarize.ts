import { chooseWriter } from '../check/checked-writer.ts';
import { loadConfig } from '../config.ts';
import { ANCHOR_STEP, type Chain, STEP_COUNT, type Step, stepAt } from '../density/chain.ts';
import { Failure } from '../failure.ts';
import { createModel } from '../model/model.ts';
import { isOpenAi, SAFE_CONTEXT_TOKENS } from '../model/settings.ts';
import { estimateTokens } from '../model/tokens.ts';
import { parseLanguage, parseStep, parseWords } from '../options.ts';
import { say } from '../phrases/phrases.ts';
import { sourceText } from '../sources/passages.ts';
import { startAnalysis } from '../writers/analysis.ts';
import { readInput } from './input.ts';
import { withProgress } from './progress.ts';

interface Flags {
  step?: string;
  all?: boolean;
  lang?: string;
  words?: string;
  json?: boolean;
}

/** A model's text must not drive the terminal. */
const printable = (text: string): string => text.replace(/[^\P{Cc}\n]/gu, ' ');

function print(chain: Chain, steps: Step[], headed: boolean): void {
  const heading = ({ step, entities, words }: Step): string =>
    `Step ${step} · ${say('en', chain.unit, { entities, length: words })}\n`;
  console.log(steps.map((step) => (headed ? heading(step) : '') + printable(step.summary)).join('\n\n'));

  const unsupported = [...new Set(steps.flatMap((step) => step.unsupported))];
  if (unsupported.length > 0)
    console.error(printable(say('en', 'unsupported', { names: unsupported.join(', ') })));
  if (chain.condensed) console.error(say('en', 'condensed'));
}

export async function summarize(input: string, flags: Flags): Promise<void> {
  const config = loadConfig();
  const wanted = flags.step === undefined ? ANCHOR_STEP : parseStep(flags.step);
  const language = flags.lang === undefined ? config.language : parseLanguage(flags.lang);
  const words = flags.words === undefined ? undefined : parseWords(flags.words);
  const anchorSuffices = wanted === ANCHOR_STEP && !flags.all && !flags.json;

  const { title, chain } = await withProgress('Reading', async (status) => {
    startAnalysis();
    const [source, writer] = await Promise.all([
      readInput(input, config.allowHosts),
      chooseWriter(config.model && createModel(config.model)),
    ]);
    status(`Writing step 1 of ${STEP_COUNT}`);
    // Whether a server cut the prompt shows only when its reply ends.
    const mayBeCut =
      config.model &&
      !isOpenAi(config.model.baseUrl) &&
      estimateTokens(sourceText(source)) > SAFE_CONTEXT_TOKENS;
    for await (const chain of writer.write(source, { language, words })) {
      if (chain.defect === 'source-cut') throw new Failure('model_context');
      if (chain.stage === 'final' || (chain.stage === 'anchored' && anchorSuffices && !mayBeCut)) {
        return { title: source.title, chain };
      }
      const next = chain.steps.length + 1;
      status(next > STEP_COUNT ? 'Checking the steps' : `Writing step ${next} of ${STEP_COUNT}`);
    }
    throw new Error('The writer ended without a final chain');
  });

  if (flags.json) {
    const { stage: _, ...rest } = chain;
    console.log(JSON.stringify({ title, ...rest }, null, 2));
  } else if (flags.all) {
    print(chain, chain.steps, true);
  } else {
    print(
      chain,
      chain.steps.filter((step) => step === stepAt(chain, wanted)),
      false,
    );
  }
}
