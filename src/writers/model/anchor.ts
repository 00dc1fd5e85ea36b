import { ANCHOR_STEP, type Draft } from '../../density/chain.ts';
import { SPACELESS } from '../../text/length.ts';
import type { Target } from '../target.ts';
import type { Calls, ChainRequest } from './call.ts';
import { followUp } from './follow-up.ts';
import type { Job } from './job.ts';
import { type Ladder, measure, withoutRepeats } from './ladder.ts';
import { describe, sentencesIn } from './prompt.ts';

const SPACELESS_LETTER = new RegExp(`[${SPACELESS}]`, 'gu');
/** Japanese about software is often half Latin letters, and English about Japan quotes a name or two. */
const SPACELESS_SHARE = 0.25;

/** The first three drafts as a reader may see them: step 3 is rewritten once if it has a flaw. */
export async function settleAnchor(job: Job, calls: Calls, drafts: Draft[]): Promise<Ladder> {
  const ladder = await measure(job, drafts.slice(0, ANCHOR_STEP));
  const flaws = flawsOf(job.target, ladder);
  if (flaws.length === 0 || !calls.anyLeft()) return ladder;

  // A reply may hold the whole chain instead of the one step asked for.
  const reply = await calls.salvage(rewriteRequest(job, ladder, flaws), ANCHOR_STEP);
  const rewrite = reply[ANCHOR_STEP - 1] ?? reply[0];
  const rewritten = rewrite ? withoutRepeats(ladder.drafts.with(-1, rewrite)) : [];
  if (rewritten.length < ANCHOR_STEP) return ladder;
  const other = await measure(job, rewritten);
  return flawsOf(job.target, other).length < flaws.length ? other : ladder;
}

/** What is wrong with the last step, in words for the model. */
function flawsOf({ language, unit, length }: Target, { steps }: Ladder): string[] {
  const { summary = '', unsupported = [], words = 0 } = steps.at(-1) ?? {};
  const isSpaceless = (summary.match(SPACELESS_LETTER)?.length ?? 0) > summary.length * SPACELESS_SHARE;
  const flaws = unsupported.map((entity) => `"${entity}" is not in the source: correct it or leave it out.`);
  if (words < length / 2) flaws.push('It is much too short.');
  if (words > length * 2) flaws.push('It is much too long.');
  if (language !== 'und' && isSpaceless !== (unit === 'characters'))
    flaws.push('It is in the wrong language.');
  return flaws;
}

/** Asks for step 3 alone, since a reader is waiting for it. */
function rewriteRequest(job: Job, { drafts }: Ladder, flaws: string[]): ChainRequest {
  const sentences = sentencesIn(job.target);
  const messages = followUp(job, drafts.slice(-1), [
    'That is step 3.',
    ...flaws,
    `Write only step 3 again, ${describe(job.target, sentences)}.`,
  ]);
  return { messages, sentences, choices: [[]] };
}
