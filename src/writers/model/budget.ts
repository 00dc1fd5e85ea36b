import { STEP_COUNT } from '../../density/chain.ts';
import { Failure } from '../../failure.ts';
import type { Message } from '../../model/completion.ts';
import { estimatePrompt, MOST_TOKENS_A_CHARACTER } from '../../model/tokens.ts';
import type { Target } from '../target.ts';
import { chainMessages } from './prompt.ts';

/** The declared entities and the JSON around a summary. */
const STEP_OVERHEAD = 35;
const TOKENS_A_WORD = { english: 1.5, other: 3 };
const REPAIR_INSTRUCTIONS = 250;
/** With less room than this, notes would hold no more than the summary. */
const LEAST_ROOM = 300;
/** Models overshoot the length, and a step that is too long can still be used or repaired. */
const OVERSHOOT = 2.5;

/** The tokens left for the source. A repair shows some steps and asks for the others, so it too needs five. */
export function roomForSource(contextTokens: number, target: Target): number {
  const taken =
    estimatePrompt(chainMessages('', target)) + REPAIR_INSTRUCTIONS + STEP_COUNT * stepTokens(target);
  const room = Math.floor(contextTokens - taken);
  if (room < LEAST_ROOM) throw new Failure('model_window_small');
  return room;
}

/** The output limit for a reply of this many steps. */
export function replyTokens(
  contextTokens: number,
  messages: Message[],
  target: Target,
  steps: number,
): number {
  const expected = steps * stepTokens(target);
  const left = contextTokens - estimatePrompt(messages);
  return Math.floor(Math.max(expected, Math.min(left, STEP_COUNT * stepTokens(target) * OVERSHOOT)));
}

function stepTokens({ language, unit, length }: Target): number {
  const perWord = language === 'en' ? TOKENS_A_WORD.english : TOKENS_A_WORD.other;
  return STEP_OVERHEAD + length * (unit === 'words' ? perWord : MOST_TOKENS_A_CHARACTER);
}
