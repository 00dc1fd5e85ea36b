import type { ChatMessage } from '../model/completion.ts';
import type { Model } from '../model/model.ts';
import { estimatePrompt } from '../model/tokens.ts';
import { quote } from '../prompts/quote.ts';
import { languageName } from '../prompts/task.ts';
import { unitOf, wordsToUnit } from '../text/length.ts';

const MOST_WORDS = 70;
/** Room to overshoot: how far a model does so is part of what is measured. */
const REPLY_TOKENS = 600;

export function vanillaMessages(article: string, language: string): ChatMessage[] {
  const unit = unitOf(language);
  const most = wordsToUnit(MOST_WORDS, unit);
  const name = language === 'und' ? 'its own language' : languageName(language);
  const request = `Summarize the article very briefly in ${name}, in at most ${most} ${unit}. Reply with the summary only.`;
  return [{ role: 'user', content: `${quote('article', article)}\n\n${request}` }];
}

/**
 * The paper's baseline: one plain request, unchecked. It gives nothing where article or reply would be cut,
 * which would skew the baseline and is no reason to lose the article's chain.
 */
export async function writeVanilla(
  model: Model,
  article: string,
  language: string,
  signal: AbortSignal,
): Promise<string | undefined> {
  const messages = vanillaMessages(article, language);
  if (estimatePrompt(messages) + REPLY_TOKENS > model.settings.contextTokens) return undefined;
  const { text, truncated } = await model.complete({ messages, maxTokens: REPLY_TOKENS, signal });
  return (!truncated && text.trim()) || undefined;
}
