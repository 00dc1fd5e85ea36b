import { ANCHOR_STEP, STEP_COUNT } from '../../density/chain.ts';
import { hasPhrase } from '../../text/phrases.ts';
import { contentKeys } from '../../text/terms.ts';
import { keyEntities } from '../analysis.ts';
import type { ChainRequest } from './call.ts';
import { followUp } from './follow-up.ts';
import type { Job } from './job.ts';
import { type Ladder, measure } from './ladder.ts';
import { describe } from './prompt.ts';

const NUMBERS = Array.from({ length: STEP_COUNT }, (_, at) => at + 1);
const KEY_ENTITIES = 24;
const CHOICES_A_STEP = 3;
const LONGEST_LIST = 10;

/**
 * The steps that are absent or break a rule. If the anchor isn't denser, step 2 has to give way, and a new step 4
 * needs a new step 5 to keep its entities.
 */
export function stepsToRepair({ verdicts }: Ladder): number[] {
  const isBroken = (number: number): boolean => {
    const verdict = verdicts[number - 1];
    return !(verdict?.grounded && verdict.sameLength && verdict.denser);
  };
  return NUMBERS.filter((number) => {
    if (number === ANCHOR_STEP - 1) return isBroken(number) || !verdicts[number]?.denser;
    if (number === STEP_COUNT) return isBroken(number) || isBroken(number - 1);
    return number !== ANCHOR_STEP && isBroken(number);
  });
}

/** Shows the sound steps and says what each of the others must name. Broken steps are not shown: models copy them. */
export async function repairRequest(job: Job, ladder: Ladder): Promise<ChainRequest> {
  const { source, target, signal } = job;
  const wanted = stepsToRepair(ladder);
  const kept = ladder.drafts.filter((_, at) => !wanted.includes(at + 1));
  // Measured alone, a step has added every entity that it holds.
  const [anchor] = (await measure(job, ladder.drafts.slice(ANCHOR_STEP - 1, ANCHOR_STEP))).steps;
  const { added: held = [], words: length = 0, sources = [] } = anchor ?? {};
  const said = new Set(kept.flatMap(({ summary }) => contentKeys(summary)));
  const key = await keyEntities({ source, language: target.language, count: KEY_ENTITIES }, signal);
  const unused = key.filter((entity) => !hasPhrase(said, entity));

  const tasks = wanted.map((number) =>
    number < ANCHOR_STEP ? sparser(number, held) : denser(number, held, unused),
  );
  const invented = ladder.steps.flatMap(({ unsupported }) => unsupported);
  const sentences = Math.max(1, sources.length);
  const shown = NUMBERS.filter((number) => !wanted.includes(number));
  const messages = followUp(job, kept, [
    `That is step ${shown.join(', ')}. Now write only these steps, ${describe({ ...target, length }, sentences)}:`,
    ...tasks.map(({ instruction }) => instruction),
    ...(invented.length > 0 ? [`Not in the source, so leave out: ${list(invented)}.`] : []),
  ]);
  // A translation spells the source's entities its own way.
  const translated = target.language !== source.language;
  return { messages, sentences, choices: tasks.map(({ choices }) => (translated ? [] : choices)) };
}

interface Task {
  instruction: string;
  choices: string[];
}

function sparser(number: number, held: string[]): Task {
  const named = held.slice(0, Math.max(1, Math.floor((held.length * number) / ANCHOR_STEP)));
  const hint = named.length > 0 ? ` Name only ${list(named)}, and say the rest in general words.` : '';
  return { instruction: `Step ${number}: vaguer than step ${number + 1}.${hint}`, choices: named };
}

function denser(number: number, held: string[], unused: string[]): Task {
  const turns = STEP_COUNT - ANCHOR_STEP;
  const choices = unused.filter((_, at) => at % turns === number - ANCHOR_STEP - 1).slice(0, CHOICES_A_STEP);
  const keep = held.length > 0 && number === ANCHOR_STEP + 1 ? ` (${list(held)})` : '';
  const examples = choices.length > 0 ? `, such as ${list(choices)}` : '';
  return {
    instruction: `Step ${number}: keep every entity of step ${number - 1}${keep}, cut filler, and add one or two new ones${examples}.`,
    choices,
  };
}

function list(entities: string[]): string {
  return [...new Set(entities)]
    .slice(0, LONGEST_LIST)
    .map((entity) => JSON.stringify(entity))
    .join(', ');
}
