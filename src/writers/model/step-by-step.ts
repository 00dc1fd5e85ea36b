import { ANCHOR_STEP, type Draft, STEP_COUNT, type Step } from '../../density/chain.ts';
import { Failure } from '../../failure.ts';
import type { Message, Reply } from '../../model/completion.ts';
import { hasPhrase } from '../../text/phrases.ts';
import { contentKeys } from '../../text/terms.ts';
import { keyEntities } from '../analysis.ts';
import type { CallReport } from '../writer.ts';
import { replyTokens } from './budget.ts';
import { type Flaw, flawsOf, isUsable, weigh, withoutRepeats } from './flaws.ts';
import { firstStepTask, focusTask, nextStepTask } from './prompt.ts';
import { readPlainSummary } from './reply.ts';
import { measure, type Progress, tracking, type Writing } from './writing.ts';

/** Low, as a small model strays from the source, but not so low that a second try would only repeat the first. */
const TEMPERATURE = 0.3;
const KEY_ENTITIES = 30;
const ENTITIES_A_STEP = 2;

interface Candidate {
  drafts: Draft[];
  steps: Step[];
  flaws: Flaw[];
}

/**
 * Writes one step a call, in plain text. Asked for a whole chain, a small model writes successive passages instead
 * of rewrites, and asked what is missing it names what is there, so the entities are chosen here.
 */
export async function* writeStepByStep(writing: Writing): AsyncGenerator<Progress> {
  const { source, target, signal } = writing;
  const unused = await keyEntities({ source, language: target.language, count: KEY_ENTITIES }, signal);
  let chain: Candidate = { drafts: [], steps: [], flaws: [] };
  try {
    while (chain.steps.length < STEP_COUNT) {
      chain = await addStep(writing, chain.drafts, unused);
      yield { stage: chain.steps.length < ANCHOR_STEP ? 'drafting' : 'anchored', steps: chain.steps };
    }
    yield {
      stage: 'final',
      steps: chain.steps,
      ...((await isFocusAbsent(writing)) && { focusAbsent: true }),
    };
  } catch (error) {
    signal?.throwIfAborted();
    if (!(error instanceof Failure) || chain.steps.length < ANCHOR_STEP) throw error;
    yield { stage: 'final', steps: chain.steps, defect: 'interrupted' };
  }
}

/** The better of at most two tries. The second gets other entities, as the first's may not have fitted in. */
async function addStep(writing: Writing, drafts: Draft[], unused: string[]): Promise<Candidate> {
  const first = await tryStep(writing, 'chain', drafts, unused);
  const second = first.flaws.length > 0 ? await tryStep(writing, 'repair', drafts, unused) : first;
  const best = weigh(second.flaws) < weigh(first.flaws) ? second : first;
  if (isUsable(best.flaws)) return best;
  throw new Failure(best.flaws[0]?.kind === 'refusal' ? 'summary_refused' : 'model_malformed');
}

async function tryStep(
  writing: Writing,
  purpose: CallReport['purpose'],
  before: Draft[],
  unused: string[],
): Promise<Candidate> {
  const previous = before.at(-1)?.summary;
  const missing = previous ? takeMissing(unused, previous) : [];
  const task = previous ? nextStepTask(writing, previous, missing) : firstStepTask(writing);
  const summary = readPlainSummary(await ask(writing, purpose, task));
  const drafts = summary ? withoutRepeats([...before, { missing, summary }]) : before;
  const steps = await measure(writing, drafts);
  return { drafts, steps, flaws: flawsOf(writing, steps, before.length + 1) };
}

/** Removes from `unused` the most important entities that a summary lacks, and returns them. */
function takeMissing(unused: string[], summary: string): string[] {
  const said = new Set(contentKeys(summary));
  const missing = unused.filter((entity) => !hasPhrase(said, entity)).slice(0, ENTITIES_A_STEP);
  for (const entity of missing) unused.splice(unused.indexOf(entity), 1);
  return missing;
}

async function isFocusAbsent(writing: Writing): Promise<boolean> {
  if (!writing.focus) return false;
  return /^(?:no\b|いいえ)/i.test(readPlainSummary(await ask(writing, 'chain', focusTask(writing.focus))));
}

function ask(writing: Writing, purpose: CallReport['purpose'], task: Message): Promise<Reply> {
  const messages = [...writing.opening, task];
  const maxTokens = replyTokens(writing, messages);
  return writing.model.complete({
    messages,
    maxTokens,
    temperature: TEMPERATURE,
    ...tracking(writing, purpose),
  });
}
