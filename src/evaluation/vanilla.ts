import type { Message } from '../model/completion.ts';
import { createModel } from '../model/model.ts';
import type { ModelSettings } from '../model/settings.ts';
import { estimatePrompt } from '../model/tokens.ts';
import { quote } from '../prompts/quote.ts';
import { CHARACTERS_PER_WORD, unitOf } from '../text/length.ts';

type VanillaWriter = (article: string, language: string, signal: AbortSignal) => Promise<string | undefined>;

const MOST_WORDS = 70;
/** Room to overshoot: how far a model does so is part of what is measured. */
const REPLY_TOKENS = 600;

export function vanillaMessages(article: string, language: string): Message[] {
  const unit = unitOf(language);
  const most = unit === 'words' ? MOST_WORDS : Math.round(MOST_WORDS * CHARACTERS_PER_WORD);
  const name =
    language === 'und' ? 'its own language' : new Intl.DisplayNames('en', { type: 'language' }).of(language);
  const request = `Summarize the article very briefly in ${name}, in at most ${most} ${unit}. Reply with the summary only.`;
  return [{ role: 'user', content: `${quote('article', article)}\n\n${request}` }];
}

/**
 * The paper's baseline: one plain request, unchecked. It gives nothing where article or reply would be cut,
 * which would skew the baseline and is no reason to lose the article's chain.
 */
export function createVanillaWriter(settings: ModelSettings): VanillaWriter {
  const model = createModel(settings);
  return async (article, language, signal) => {
    const messages = vanillaMessages(article, language);
    if (estimatePrompt(messages) + REPLY_TOKENS > settings.contextTokens) return undefined;
    const { text, truncated } = await model.complete({ messages, maxTokens: REPLY_TOKENS, signal });
    return (!truncated && text.trim()) || undefined;
  };
}
