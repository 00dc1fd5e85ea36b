import { ANCHOR_STEP, STEP_COUNT } from '../density/chain.ts';
import type { ChatMessage } from '../model/completion.ts';
import { openingMessages } from '../prompts/opening.ts';
import { unitOf } from '../text/length.ts';
import { chainTask } from '../writers/model/prompt.ts';
import { measureChain } from './measures.ts';
import type { ChainLine } from './records.ts';
import { meetsAllRules } from './statistics.ts';

/** The prompt allows a step no more. */
const MOST_MISSING = 3;

/** The bot's own request, answered by the chain. Nothing for a chain that would teach a model to fall short. */
export async function toExample(
  line: ChainLine,
  strict: boolean,
): Promise<{ messages: ChatMessage[] } | undefined> {
  if (line.steps.length < STEP_COUNT) return undefined;
  const chain = await measureChain(line);
  if (strict && !meetsAllRules(chain)) return undefined;
  const steps = chain.assessed.map(({ summary, added }, at) => ({
    missing: line.steps[at]?.missing ?? added.slice(0, MOST_MISSING),
    summary,
  }));
  // The request names the length that the chain really has, or the example would teach a model to ignore it.
  const { language } = chain.rules;
  const target = { language, unit: unitOf(language), length: chain.assessed[ANCHOR_STEP - 1]?.words ?? 0 };
  return {
    messages: [
      ...openingMessages(chain.source),
      chainTask({ source: chain.source, target }),
      { role: 'assistant', content: JSON.stringify({ steps }) },
    ],
  };
}
