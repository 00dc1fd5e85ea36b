import { ANCHOR_STEP, type Draft, type Outcome, STEP_COUNT, type Step } from '../../density/chain.ts';
import { Failure } from '../../failure.ts';
import type { ChatMessage } from '../../model/completion.ts';
import { REPLY_FORMAT } from '../../prompts/reply-format.ts';
import { isTalk } from '../../sources/source.ts';
import { ground } from '../analysis.ts';
import { tracking } from '../writer.ts';
import { type Flaw, flawsOf, isUsable, weigh, withoutRepeats } from './flaws.ts';
import { chainTask, repairTask } from './prompt.ts';
import { isRefusal } from './refusal.ts';
import { readDrafts, readOutcomes, saysFocusAbsent } from './reply.ts';
import { replyTokens } from './window.ts';
import { measure, type Progress, type Writing } from './writing.ts';

const TEMPERATURE = 0.7;
const PASSAGES_AN_OUTCOME = 3;
const STEP_NUMBERS = Array.from({ length: STEP_COUNT }, (_, at) => at + 1);

/** What a call gave before it ended. */
interface Answer {
  text: string;
  drafts: Draft[];
  /** Why it ended early, if it did. */
  failure?: Failure;
}

/**
 * Writes all five steps in one call. A reply without step 3 gets a second try, and flaws that a reader would notice
 * get one repair, so there are never more than three calls.
 */
export async function* writeInOneCall(writing: Writing): AsyncGenerator<Progress> {
  let first = yield* streamChain(writing);
  if (first.drafts.length < ANCHOR_STEP && isWorthRetrying(first)) first = yield* streamChain(writing);
  if (first.drafts.length < ANCHOR_STEP) throw whyNoChain(writing, first);

  if (first.failure?.code === 'model_context') {
    // A cut prompt comes to light only as a reply ends. Once step 3 is shown, all that is left is to say so.
    if (!first.anchored) throw first.failure;
    return yield { ...(await finish(writing, first)), defect: 'source-cut' };
  }
  yield await finish(writing, await repair(writing, first, first.anchored));
}

/** Shows each step as it closes, until one comes that has to wait for the repair. */
async function* streamChain(writing: Writing): AsyncGenerator<Progress, Answer & { anchored: boolean }> {
  let answer: Answer = { text: '', drafts: [] };
  let shown = 0;
  for await (const latest of call(writing, 'chain', [])) {
    const known = answer.drafts.length;
    const drafts = withoutRepeats(latest.drafts).slice(0, STEP_COUNT);
    if (drafts.length < known) {
      // The call is starting over, and would replace a step 3 that someone is reading.
      if (shown >= ANCHOR_STEP)
        return { ...answer, failure: new Failure('model_interrupted'), anchored: true };
      shown = 0;
    }
    answer = { ...latest, drafts };
    for (let number = known + 1; number <= drafts.length && number === shown + 1; number++) {
      const steps = await measure(writing, drafts.slice(0, number));
      const flaws = flawsOf(writing, steps, number);
      if (number === ANCHOR_STEP ? flaws.length > 0 : !isUsable(flaws)) break;
      shown = number;
      yield { stage: number < ANCHOR_STEP ? 'drafting' : 'anchored', steps };
    }
  }
  return { ...answer, anchored: shown >= ANCHOR_STEP };
}

/** Yields the answer so far whenever a step may have closed, and last of all with its failure, if it has one. */
async function* call(
  writing: Writing,
  purpose: 'chain' | 'repair',
  followUp: ChatMessage[],
): AsyncGenerator<Answer> {
  const messages = [...writing.opening, chainTask(writing), ...followUp];
  const maxTokens = replyTokens(writing, messages);
  const request = { messages, maxTokens, format: REPLY_FORMAT, temperature: TEMPERATURE };
  let answer: Answer = { text: '', drafts: [] };
  try {
    for await (const { text, truncated } of writing.model.stream({
      ...request,
      ...tracking(writing, purpose),
    })) {
      // Most tokens are mere words, which can't close a step.
      if (!truncated && /^[\p{L}\p{N} ]+$/u.test(text.slice(answer.text.length))) continue;
      answer = { text, drafts: readDrafts(text), ...(truncated && { failure: new Failure('model_length') }) };
      yield answer;
    }
  } catch (error) {
    writing.signal?.throwIfAborted();
    if (!(error instanceof Failure)) throw error;
    yield { ...answer, failure: error };
  }
}

/** The model has already retried a call that failed on the way. */
function isWorthRetrying({ failure }: Answer): boolean {
  return !failure || failure.code === 'model_length';
}

function whyNoChain({ source }: Writing, { drafts, failure }: Answer): Failure {
  if (drafts.some(({ summary }) => isRefusal(summary, source))) return new Failure('summary_refused');
  return failure ?? new Failure('model_malformed');
}

/** What to ask of each step that needs repair, by its number. */
function complaintsAbout(writing: Writing, steps: Step[], anchored: boolean): Map<number, string[]> {
  const flawed = STEP_NUMBERS.filter((number) => !(anchored && number === ANCHOR_STEP))
    .map((number): [number, Flaw[]] => [number, flawsOf(writing, steps, number)])
    .filter(([, flaws]) => flaws.length > 0);
  // The check, which is paid for anyway, corrects names and numbers. Only step 3 is read before it can.
  const isWorthACall = flawed.some(
    ([number, flaws]) => number === ANCHOR_STEP || flaws.some(({ kind }) => kind !== 'unsupported'),
  );
  if (!isWorthACall) return new Map();
  return new Map(flawed.map(([number, flaws]) => [number, flaws.map(({ complaint }) => complaint)]));
}

/** The first answer with its flaws mended, as far as one call can. It keeps a failure only if something is still lost. */
async function repair(writing: Writing, first: Answer, anchored: boolean): Promise<Answer> {
  const complaints = complaintsAbout(writing, await measure(writing, first.drafts), anchored);
  // Outcomes and the word on the focus come after the steps, so a reply that ended early lacks them.
  const lacksRest = first.failure !== undefined && (isTalk(writing.source) || Boolean(writing.focus));
  if (complaints.size === 0 && !lacksRest) return { ...first, failure: undefined };

  let reply: Answer = { text: '', drafts: [] };
  for await (const latest of call(writing, 'repair', repairTask(first.drafts, complaints, lacksRest)))
    reply = latest.drafts.length >= reply.drafts.length ? latest : { ...reply, failure: latest.failure };

  const drafts = await withRewrites(writing, first.drafts, [...complaints.keys()], reply.drafts);
  const lost = drafts.length < STEP_COUNT ? (reply.failure ?? first.failure) : undefined;
  if (lacksRest) return { text: reply.text, drafts, failure: lost ?? reply.failure };
  return { text: first.text, drafts, failure: lost };
}

/** Leaves out what can't be shown. A chain that is short only because the model had nothing to add is whole. */
async function finish(writing: Writing, answer: Answer): Promise<Progress> {
  const { text, drafts, failure } = answer;
  const steps = await measure(writing, drafts);
  const usable = drafts.filter((_, at) => isUsable(flawsOf(writing, steps, at + 1)));
  if (usable[ANCHOR_STEP - 1] !== drafts[ANCHOR_STEP - 1]) throw whyNoChain(writing, answer);
  return {
    stage: 'final',
    steps: await measure(writing, usable),
    ...(isTalk(writing.source) && { outcomes: await citeOutcomes(writing, text) }),
    ...(writing.focus && saysFocusAbsent(text) && { focusAbsent: true }),
    ...((failure || usable.length < drafts.length) && { defect: 'interrupted' }),
  };
}

/** Puts each rewrite in its step's place, if it is better than what is there. */
async function withRewrites(
  writing: Writing,
  drafts: Draft[],
  asked: number[],
  reply: Draft[],
): Promise<Draft[]> {
  const weightIn = async (chain: Draft[], number: number): Promise<number> =>
    weigh(flawsOf(writing, await measure(writing, chain), number));
  let best = drafts;
  for (const [at, number] of asked.entries()) {
    // A reply may hold the whole chain instead of the steps asked for.
    const rewrite = reply[reply.length >= STEP_COUNT ? number - 1 : at];
    if (!rewrite) continue;
    const place = Math.min(number, best.length + 1);
    const changed = best.toSpliced(place - 1, 1, rewrite);
    if (withoutRepeats(changed).length < changed.length) continue;
    if ((await weightIn(changed, place)) < (await weightIn(best, place))) best = changed;
  }
  return best;
}

/** Quotes the cited passages that exist. They stay in the model's order, as the first is where a matter was settled. */
async function citeOutcomes({ source, target, signal }: Writing, reply: string): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const { kind, text: sentence, owner, due, passages } of readOutcomes(reply)) {
    const ids = [...new Set(passages)].filter((id) => source.passages[id - 1]).slice(0, PASSAGES_AN_OUTCOME);
    const claims = ids.map((id) => ({ sentence, passages: [id] }));
    const cited = await ground({ source, language: target.language, claims }, signal);
    outcomes.push({
      kind,
      sentence,
      ...(kind === 'todo' && owner && { owner }),
      ...(kind === 'todo' && due && { due }),
      support: cited.flatMap(({ support }) => support),
      places: cited.flatMap(({ support, places }) => places ?? support.map(() => null)),
      unsupported: [],
    });
  }
  return outcomes;
}
