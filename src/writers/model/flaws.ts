import { ANCHOR_STEP, type Draft, type Step } from '../../density/chain.ts';
import { SPACELESS } from '../../text/length.ts';
import { COMPLAINTS } from './prompt.ts';
import { isRefusal } from './refusal.ts';
import type { Assignment } from './writing.ts';

/** Something about a step that a reader would notice. The three rules are stricter, and only measure. */
export interface Flaw {
  kind: keyof typeof COMPLAINTS;
  complaint: string;
}

/** A step with a flaw of `UNUSABLE` weight is never shown. */
const UNUSABLE = 1000;
const WEIGHTS: Record<Flaw['kind'], number> = {
  absent: UNUSABLE,
  refusal: UNUSABLE,
  repetition: UNUSABLE,
  language: 100,
  unsupported: 4,
  sparse: 2,
  length: 1,
};

/** The factor by which step 3's length may miss the target, and by which another step's may miss step 3's. */
const LENGTH_SLACK = { anchor: 2, other: 1.5 };
const SPACELESS_LETTER = new RegExp(`[${SPACELESS}]`, 'gu');
/** Japanese about software is often half Latin letters, and English about Japan quotes a name or two. */
const SPACELESS_SHARE = 0.25;
/** In letters. Anything shorter may be an abbreviation that was taken for a sentence. */
const SHORTEST_REPEAT = 8;

/** The flaws of the step with this number. Those of steps 1 to 3 that keep it off the card need no later step. */
export function flawsOf(assignment: Assignment, steps: Step[], number: number): Flaw[] {
  const { source, target } = assignment;
  const step = steps[number - 1];
  if (!step) return [{ kind: 'absent', complaint: COMPLAINTS.absent() }];
  if (isRefusal(step.summary, source)) return [{ kind: 'refusal', complaint: COMPLAINTS.refusal() }];
  if (repeatsItself(step)) return [{ kind: 'repetition', complaint: COMPLAINTS.repetition() }];

  const flaws: Flaw[] = step.unsupported.map((words) => ({
    kind: 'unsupported',
    complaint: COMPLAINTS.unsupported(words),
  }));
  const isSpaceless =
    (step.summary.match(SPACELESS_LETTER)?.length ?? 0) > step.summary.length * SPACELESS_SHARE;
  if (target.language !== 'und' && isSpaceless !== (target.unit === 'characters'))
    flaws.push({ kind: 'language', complaint: COMPLAINTS.language(assignment) });

  const anchor = steps[ANCHOR_STEP - 1];
  const follows = anchor && anchor !== step && isNear(anchor.words, target.length, LENGTH_SLACK.anchor);
  const [wanted, slack] = follows ? [anchor.words, LENGTH_SLACK.other] : [target.length, LENGTH_SLACK.anchor];
  if (!isNear(step.words, wanted, slack))
    flaws.push({ kind: 'length', complaint: COMPLAINTS.length(assignment, step.words, wanted) });

  // Step 3 is never held back for this, as it reads well on its own.
  if (number !== ANCHOR_STEP && isNoDenser(step, steps[number - 2]))
    flaws.push({ kind: 'sparse', complaint: COMPLAINTS.sparse() });
  return flaws;
}

/** Zero for no flaws, and more the worse they are. */
export function weigh(flaws: Flaw[]): number {
  return flaws.reduce((sum, { kind }) => sum + WEIGHTS[kind], 0);
}

export function isUsable(flaws: Flaw[]): boolean {
  return flaws.every(({ kind }) => WEIGHTS[kind] < UNUSABLE);
}

/** Drops each draft that repeats an earlier one, case and punctuation aside. */
export function withoutRepeats(drafts: Draft[]): Draft[] {
  const said = new Set<string>();
  return drafts.filter(({ summary }) => !said.has(letters(summary)) && said.add(letters(summary)));
}

function repeatsItself({ sources }: Step): boolean {
  const said = sources
    .map(({ sentence }) => letters(sentence))
    .filter(({ length }) => length >= SHORTEST_REPEAT);
  return new Set(said).size < said.length;
}

/** Counts are rough, so one entity fewer is no proof. Where none can be seen, they prove nothing. */
function isNoDenser(step: Step, before: Step | undefined): boolean {
  if (!before || before.entities === 0) return false;
  return step.entities < before.entities - 1 || (step.added.length === 0 && step.entities <= before.entities);
}

function isNear(length: number, wanted: number, slack: number): boolean {
  return length >= wanted / slack && length <= wanted * slack;
}

function letters(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}
