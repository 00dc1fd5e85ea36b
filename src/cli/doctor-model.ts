import { ANCHOR_STEP, STEP_COUNT } from '../density/chain.ts';
import { Failure } from '../failure.ts';
import { createModel } from '../model/model.ts';
import type { ModelSettings } from '../model/settings.ts';
import { toPassages } from '../sources/passages.ts';
import type { Source } from '../sources/source.ts';
import { createModelWriter } from '../writers/model/writer.ts';
import { finalChain } from '../writers/writer.ts';

/** Invented. Each paragraph has a subject of its own, so that a model that walks through them gives itself away. */
const TRIAL_TEXT = `Harwick Council voted 9 to 4 on Tuesday to replace the town's diesel ferry with two electric boats, which will start crossing the River Lenn in May 2029. Mayor Alice Okoro said that the present ferry, built in 1978, had missed 41 days of service last year, and that islanders could no longer rely on it to reach work or school.

The boats will cost 12 million pounds. The Coastal Transport Fund will pay two thirds, and a loan will cover the rest. Finance director Peter Lund expects savings on fuel and repairs to repay that loan within 15 years, and has promised that fares will stay frozen until 2031.

Norvik Marine won the contract over three other shipyards. Each vessel will carry 120 passengers and 18 cars, and will recharge in six minutes while it loads. Engineers must first lay a cable from the Saltgate substation, which will close Quay Street for about ten weeks next autumn.

Opponents, led by councillor Dana Reyes, wanted a bridge instead. She argued that storms would still halt sailings in winter, when ambulances need them most. A study by Brandt University found that a bridge would be four times as expensive, and would damage the marshes where terns nest.

All 23 crew members will keep their jobs and be retrained, according to the Seafarers Union. The Harwick Maritime Museum has offered to moor the retired ship beside its gallery and open a cafe on deck. Residents can comment on a draft timetable until 30 June.`;

const TRIAL_SOURCE: Source = {
  title: 'Harwick votes for electric ferries',
  kind: 'article',
  passages: toPassages(TRIAL_TEXT),
  omitted: [],
  language: 'en',
  words: TRIAL_TEXT.split(/\s+/).length,
};

/** The share of its longer words that a step has in common with the one before, on average, when it is a rewrite. */
const LEAST_SHARED = 0.25;

const ADVICE = {
  large: 'Set COD_SMALL_MODEL=true, which asks for one step at a time.',
  small: 'Choose a more capable COD_MODEL.',
};

/** Has the model write a chain as it would for a reader, since a server can answer a greeting and refuse that. */
export async function checkModel(settings: ModelSettings | undefined): Promise<string> {
  if (!settings)
    return 'None, so the extractive writer is used. Set OPENAI_API_KEY or OPENAI_BASE_URL for a model.';
  const advice = ADVICE[settings.small ? 'small' : 'large'];
  let complaint: string | undefined;
  const model = createModel(settings, (said) => {
    complaint = said;
  });

  try {
    const { shutdownDate } = await model.probe();
    const { steps, defect } = await finalChain(createModelWriter(model).write(TRIAL_SOURCE, {}));
    if (defect === 'source-cut') throw new Failure('model_context');
    const window = settings.contextTokens.toLocaleString('en');
    const isChain = steps.length >= ANCHOR_STEP && areRewrites(steps.map(({ summary }) => summary));
    // A weak model also leaves a chain unfinished, and then the advice says more.
    if (defect && (isChain || complaint)) throw new Failure('model_interrupted');
    return [
      `${settings.model} wrote ${steps.length} of ${STEP_COUNT} steps, with a context of ${window} tokens.`,
      !isChain && `They are not rewrites of one another. ${advice}`,
      shutdownDate && `It shuts down on ${shutdownDate}: choose another COD_MODEL before then.`,
    ]
      .filter(Boolean)
      .join(' ');
  } catch (error) {
    if (error instanceof Failure && error.code === 'model_malformed')
      throw new Failure('trial_unusable', { advice });
    if (error instanceof Failure && complaint)
      throw new Failure('trial_refused', { problem: error.message, complaint });
    throw error;
  }
}

function areRewrites(summaries: string[]): boolean {
  const words = summaries.map((summary) => new Set(summary.toLowerCase().match(/\p{L}{5,}/gu)));
  const shares = words
    .slice(1)
    .map((step, at) => [...step].filter((word) => words[at]?.has(word)).length / step.size);
  return shares.reduce((sum, share) => sum + share, 0) / shares.length >= LEAST_SHARED;
}
