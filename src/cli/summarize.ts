import { type Circumstances, caveatsOf, omissionsOf } from '../caveats.ts';
import { chooseWriter } from '../check/choose-writer.ts';
import { outcomeText, placeLabel } from '../citations.ts';
import { loadConfig } from '../config.ts';
import { ANCHOR_STEP, type Chain, STEP_COUNT, type Step, stepAt } from '../density/chain.ts';
import { Failure } from '../failure.ts';
import { createBudget } from '../model/budget.ts';
import { isOpenAi, type ModelSettings, SAFE_CONTEXT_TOKENS } from '../model/settings.ts';
import { estimateTokens } from '../model/tokens.ts';
import { parseFocus, parseLanguage, parseStep, parseWords } from '../options.ts';
import { say } from '../phrases/phrases.ts';
import { sourceText } from '../sources/passages.ts';
import type { Source } from '../sources/source.ts';
import { finalChain, languageFor } from '../writers/writer.ts';
import { printable, readInput } from './input.ts';
import { withProgress } from './progress.ts';

interface Flags {
  step?: string;
  all?: boolean;
  lang?: string;
  words?: string;
  focus?: string;
  json?: boolean;
}

const OPENING_WORDS = /^(?:.{0,80}$|.{1,79}(?= )|.{79})/mu;

/** The title, else how the source opens, so that a program always has something to show. */
function titleOf({ title, passages: [first] }: Source): string {
  return title || (OPENING_WORDS.exec(first?.text ?? '')?.[0] ?? '');
}

/** A conversation's outcomes come after the steps, and whether a server cut the prompt shows only at the end. */
function needsWholeReply(source: Source, model: ModelSettings | undefined): boolean {
  if (source.kind === 'conversation' || source.kind === 'transcript') return true;
  return !isOpenAi(model?.baseUrl) && estimateTokens(sourceText(source)) > SAFE_CONTEXT_TOKENS / 2;
}

function printSteps(chain: Chain, steps: Step[], headed: boolean): void {
  const heading = ({ step, entities, words }: Step): string =>
    `Step ${step} · ${say('en', chain.unit, { entities, length: words })}\n`;
  const outcomes = chain.outcomes?.map((outcome) => {
    const place = outcome.places?.findLast(Boolean);
    return `${say('en', outcome.kind)}: ${outcomeText(outcome)}${place ? ` · ${placeLabel(place, 'en')}` : ''}`;
  });
  const parts = [...steps.map((step) => (headed ? heading(step) : '') + step.summary), outcomes?.join('\n')];
  console.log(printable(parts.filter(Boolean).join('\n\n')));
}

function describeProgress({ stage, steps }: Chain): string {
  const next = steps.length + 1;
  return stage === 'written' || next > STEP_COUNT
    ? 'Checking against the source'
    : `Writing step ${next} of ${STEP_COUNT}`;
}

export async function summarize(input: string, flags: Flags): Promise<void> {
  const config = loadConfig();
  const wanted = flags.step === undefined ? ANCHOR_STEP : parseStep(flags.step);
  const asked = flags.lang === undefined ? undefined : parseLanguage(flags.lang);
  const words = flags.words === undefined ? undefined : parseWords(flags.words);
  const focus = flags.focus === undefined ? undefined : parseFocus(flags.focus);
  const model =
    config.model &&
    (await import('../model/model.ts')).createModel(config.model).within(createBudget(config));

  const { source, about, chain } = await withProgress('Reading', async (status) => {
    const [source, writer] = await Promise.all([readInput(input, config.allowHosts), chooseWriter(model)]);
    const { language, untranslated } = languageFor(source, asked, config.language, model !== undefined);
    const about: Circumstances = {
      omitted: source.omitted,
      recognized: source.recognized,
      focus,
      untranslated,
    };
    const endsAtAnchor =
      wanted === ANCHOR_STEP && !flags.all && !flags.json && !needsWholeReply(source, config.model);
    status(`Writing step 1 of ${STEP_COUNT}`);
    const chains = writer.write(source, { language, words, focus, endsAtAnchor });
    return { source, about, chain: await finalChain(chains, (chain) => status(describeProgress(chain))) };
  });

  const steps =
    flags.all || flags.json ? chain.steps : chain.steps.filter((step) => step === stepAt(chain, wanted));
  if (flags.json) {
    const { stage: _, notesCut: __, ...rest } = chain;
    const { kind, recognized } = source;
    const omitted = omissionsOf(about, chain);
    console.log(
      JSON.stringify({ title: titleOf(source), kind, focus, omitted, recognized, ...rest }, null, 2),
    );
  } else printSteps(chain, steps, flags.all === true);
  for (const caveat of caveatsOf(about, chain, steps, 'en')) console.error(printable(caveat));
  if (chain.layout === 'lines') console.error(say('en', 'excerpts'));
  // A script must not take a summary of part of a source for one of the whole.
  if (chain.defect === 'source-cut') throw new Failure('model_context');
}
