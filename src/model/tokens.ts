import type { Message } from './completion.ts';

export const MOST_TOKENS_A_CHARACTER = 1.6;

const MESSAGE_OVERHEAD = 8;

/**
 * An estimate that errs high for any common tokenizer, since some servers cut a long prompt without saying so.
 * Small vocabularies spend a token on each digit and about half a token on each byte outside ASCII.
 */
export function estimateTokens(text: string): number {
  let tokens = 0;
  for (let at = 0; at < text.length; at++) tokens += weight(text.charCodeAt(at));
  return Math.ceil(tokens);
}

export function estimatePrompt(messages: Message[]): number {
  return messages.reduce((sum, { content }) => sum + MESSAGE_OVERHEAD + estimateTokens(content), 0);
}

/** Fewer tokens than any tokenizer needs for these messages. A server that counts fewer has cut them. */
export function fewestTokens(messages: Message[]): number {
  return messages.reduce((sum, { content }) => sum + content.replace(/(.)\1+/gs, '$1').length / 7, 0);
}

function weight(code: number): number {
  if (code >= 0x800) return MOST_TOKENS_A_CHARACTER;
  if (code >= 0x80) return 1;
  const isLetterOrSpace = code === 0x20 || (code >= 0x61 && code <= 0x7a);
  const isCapital = code >= 0x41 && code <= 0x5a;
  if (isLetterOrSpace) return 0.23;
  return isCapital ? 0.6 : 1;
}
