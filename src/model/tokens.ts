import type { Message } from './completion.ts';

export const MOST_TOKENS_A_CHARACTER = 2;

const MESSAGE_OVERHEAD = 8;
/** No server cuts a prompt this short. A lower count is a placeholder, or leaves out cached tokens. */
const SMALLEST_CUT = 1024;
const MOST_CHARACTERS_A_TOKEN = 7;
const MOST_BYTES_A_TOKEN = 14;

/**
 * An estimate that errs high for any common tokenizer, since some servers cut a long prompt without saying so.
 * Small vocabularies spend a token on each digit and nearly two on a Japanese character.
 */
export function estimateTokens(text: string): number {
  let tokens = 0;
  for (let at = 0; at < text.length; at++) tokens += weight(text.charCodeAt(at));
  return Math.ceil(tokens);
}

export function estimatePrompt(messages: Message[]): number {
  return messages.reduce((sum, { content }) => sum + MESSAGE_OVERHEAD + estimateTokens(content), 0);
}

/** Whether a server counted fewer tokens than any tokenizer needs for these messages, and so must have cut them. */
export function wasCut(messages: Message[], countedTokens: number): boolean {
  // Runs of one character, such as rules and indentation, can be a single token.
  const text = messages.map(({ content }) => content.replace(/(.)\1{1,200}/gs, '$1')).join('');
  const fewest = Math.max(
    text.length / MOST_CHARACTERS_A_TOKEN,
    Buffer.byteLength(text) / MOST_BYTES_A_TOKEN,
  );
  return countedTokens >= SMALLEST_CUT && countedTokens < fewest;
}

function weight(code: number): number {
  if (code >= 0x800) return MOST_TOKENS_A_CHARACTER;
  if (code >= 0x80) return 1;
  const isLetterOrSpace = code === 0x20 || (code >= 0x61 && code <= 0x7a);
  const isCapital = code >= 0x41 && code <= 0x5a;
  if (isLetterOrSpace) return 0.23;
  return isCapital ? 0.6 : 1;
}
