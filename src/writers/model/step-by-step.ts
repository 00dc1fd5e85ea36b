import { ANCHOR_STEP, type Draft, STEP_COUNT, type Step } from '../../density/chain.ts';
import { Failure } from '../../failure.ts';
import type { ChatMessage, Completion } from '../../model/completion.ts';
import { hasPhrase } from '../../text/phrases.ts';
import { contentKeys } from '../../text/terms.ts';
import { ground, keyEntities } from '../analysis.ts';
import type { CallReport } from '../writer.ts';
import { tracking } from '../writer.ts';
import { type Flaw, flawsOf, isUsable, weigh, withoutRepeats } from './flaws.ts';
import { COMPLAINTS, type Entity, firstStepTask, focusTask, nextStepTask } from './prompt.ts';
import { readPlainSummary } from './reply.ts';
import { replyTokens } from './window.ts';
import { measure, type Progress, type Writing } from './writing.ts';

/** Low, as a small model strays from the source, but not so low that a second try would only repeat the first. */
const TEMPERATURE = 0.3;
const KEY_ENTITIES = 30;
const ENTITIES_A_STEP = 2;
/** A sentence that shares this many terms with a summary is part of its story, unlike a caption or a table's row. */
const RELATED_TERMS = 3;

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
  const entities = await keyEntities({ source, language: target.language, count: KEY_ENTITIES }, signal);
  const claims = entities.map((sentence) => ({ sentence }));
  const cited = await ground({ source, language: source.language, claims }, signal);
  const unused = cited.map(({ sentence, support }) => ({ name: sentence, context: support[0] ?? '' }));
  let chain: Candidate = { drafts: [], steps: [], flaws: [] };
  try {
    while (chain.steps.length < STEP_COUNT) {
      const next = await addStep(writing, chain.drafts, unused);
      const kind = next.flaws[0]?.kind;
      // A model that only repeats itself has nothing to add, and would do the same next time.
      if (kind === 'absent' && chain.steps.length >= ANCHOR_STEP) break;
      if (!isUsable(next.flaws))
        throw new Failure(kind === 'refusal' ? 'summary_refused' : 'model_malformed');
      chain = next;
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
async function addStep(writing: Writing, drafts: Draft[], unused: Entity[]): Promise<Candidate> {
  const first = await tryStep(writing, 'chain', drafts, unused);
  const second = first.flaws.length > 0 ? await tryStep(writing, 'repair', drafts, unused) : first;
  return weigh(second.flaws) < weigh(first.flaws) ? second : first;
}

async function tryStep(
  writing: Writing,
  purpose: CallReport['purpose'],
  before: Draft[],
  unused: Entity[],
): Promise<Candidate> {
  const previous = before.at(-1)?.summary;
  const entities = previous ? takeMissing(unused, previous) : [];
  const task = previous ? nextStepTask(writing, previous, entities) : firstStepTask(writing);
  const missing = entities.map(({ name }) => name);
  const summary = readPlainSummary(await ask(writing, purpose, task));
  const drafts = summary ? withoutRepeats([...before, { missing, summary }]) : before;
  const steps = await measure(writing, drafts);
  const flaws = flawsOf(writing, steps, before.length + 1);
  // A small model tends to append what it is given, and a second try costs only one step.
  const [last, next] = [steps[before.length - 1], steps[before.length]];
  if (last?.entities && next && next.density <= last.density)
    flaws.push({ kind: 'sparse', complaint: COMPLAINTS.sparse() });
  return { drafts, steps, flaws };
}

/** Removes from `unused` the most important entities that a summary lacks, those of its story first, and returns them. */
function takeMissing(unused: Entity[], summary: string): Entity[] {
  const said = new Set(contentKeys(summary));
  const isRelated = ({ context }: Entity): boolean =>
    new Set(contentKeys(context).filter((key) => said.has(key))).size >= RELATED_TERMS;
  const missing = unused
    .filter(({ name }) => !hasPhrase(said, name))
    .sort((a, b) => Number(isRelated(b)) - Number(isRelated(a)))
    .slice(0, ENTITIES_A_STEP);
  for (const entity of missing) unused.splice(unused.indexOf(entity), 1);
  return missing;
}

async function isFocusAbsent(writing: Writing): Promise<boolean> {
  if (!writing.focus) return false;
  return /^(?:no\b|いいえ)/i.test(readPlainSummary(await ask(writing, 'chain', focusTask(writing.focus))));
}

function ask(writing: Writing, purpose: CallReport['purpose'], task: ChatMessage): Promise<Completion> {
  const messages = [...writing.opening, task];
  const maxTokens = replyTokens(writing, messages);
  return writing.model.complete({
    messages,
    maxTokens,
    temperature: TEMPERATURE,
    ...tracking(writing, purpose),
  });
}
