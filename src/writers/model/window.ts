import { STEP_COUNT } from '../../density/chain.ts';
import { Failure } from '../../failure.ts';
import type { ChatMessage } from '../../model/completion.ts';
import { estimatePrompt } from '../../model/tokens.ts';
import { openingMessages } from '../../prompts/opening.ts';
import { isTalk } from '../../sources/source.ts';
import type { Target } from '../target.ts';
import { chainTask, firstStepTask } from './prompt.ts';
import type { Plan } from './writing.ts';

/** The declared entities and the JSON around a summary. */
const STEP_OVERHEAD = 35;
const TOKENS_A_WORD = { english: 1.5, other: 3 };
const TOKENS_A_CHARACTER = 1.3;
const OUTCOME_TOKENS = 400;
/** A repair shows the first reply, and needs room to complain and to rewrite a step or two. */
const REPAIR_TOKENS = 200;
/** With less room than this, notes would hold no more than the summary. */
const LEAST_ROOM = 300;
/** Models overshoot the length, and a step that is too long can still be used or repaired. */
const OVERSHOOT = 2.5;

/** The tokens that are left for the source's passages. */
export function roomForSource(plan: Plan): number {
  const { source, model, contextTokens } = plan;
  // A small model is shown the step before, and may overshoot.
  const [task, replies] = model.settings.small
    ? [firstStepTask(plan), usualReply(plan) * (1 + OVERSHOOT)]
    : [chainTask(plan), usualReply(plan) + REPAIR_TOKENS];
  const room = contextTokens - estimatePrompt([...openingMessages(source, []), task]) - replies;
  if (room < LEAST_ROOM) throw new Failure('model_window_small');
  return Math.floor(room);
}

/** The output limit for a reply to these messages. */
export function replyTokens(plan: Plan, messages: ChatMessage[]): number {
  const left = plan.contextTokens - estimatePrompt(messages);
  return Math.floor(Math.max(stepTokens(plan.target), Math.min(left, usualReply(plan) * OVERSHOOT)));
}

function usualReply({ model, source, target }: Plan): number {
  if (model.settings.small) return stepTokens(target);
  return STEP_COUNT * stepTokens(target) + (isTalk(source) ? OUTCOME_TOKENS : 0);
}

function stepTokens({ language, unit, length }: Target): number {
  const perWord = language === 'en' ? TOKENS_A_WORD.english : TOKENS_A_WORD.other;
  return STEP_OVERHEAD + length * (unit === 'words' ? perWord : TOKENS_A_CHARACTER);
}
