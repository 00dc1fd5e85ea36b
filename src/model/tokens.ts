import type { ChatMessage } from './completion.ts';

export const MOST_TOKENS_A_CHARACTER = 2;

const MESSAGE_OVERHEAD = 8;
/** No server cuts a prompt this short. A lower count is a placeholder, or leaves out cached tokens. */
const SMALLEST_CUT = 1024;
const MOST_CHARACTERS_A_TOKEN = 7;
const MOST_BYTES_A_TOKEN = 14;
/** Windows come in multiples of this. A server that cuts a prompt fills its window, or half, to within a few tokens. */
const WINDOW_UNIT = 1024;
const WINDOW_SLACK = 4;
const SLICES = 100;
const SLICE_CHARACTERS = 500;

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu;
const FEWEST_TOKENS_AN_UNSPACED_CHARACTER = 0.45;
const WORD = /[\p{L}\p{M}'’]{2,}/gu;
/** Tokenizers split a text like this before they look anything up, so each piece takes a token or more. */
const PIECE = /[^\s\p{L}\p{N}]?[\p{L}\p{M}'’]+|\p{N}{1,3}|[^\s\p{L}\p{N}]+/gu;

/**
 * An estimate that errs high for any common tokenizer, since some servers cut a long prompt without saying so.
 * Small vocabularies spend a token on each digit and nearly two on a Japanese character.
 */
export function estimateTokens(text: string): number {
  let tokens = 0;
  for (let at = 0; at < text.length; at++) tokens += weight(text.charCodeAt(at));
  return Math.ceil(tokens);
}

/** The message that holds the source is weighed several times for each call. */
const estimates = new WeakMap<ChatMessage, number>();

function estimateMessage(message: ChatMessage): number {
  const tokens = estimates.get(message) ?? MESSAGE_OVERHEAD + estimateTokens(message.content);
  estimates.set(message, tokens);
  return tokens;
}

export function estimatePrompt(messages: ChatMessage[]): number {
  return messages.reduce((sum, message) => sum + estimateMessage(message), 0);
}

/**
 * Whether a server counted too few tokens for these messages, and so must have cut them. Any count is held to a
 * bound far below every tokenizer's. One that is the size of a window is suspect already, and is held to a close one.
 */
export function wasCut(messages: ChatMessage[], countedTokens: number): boolean {
  if (countedTokens < SMALLEST_CUT) return false;
  const fillsWindow = (countedTokens + WINDOW_SLACK) % WINDOW_UNIT <= 2 * WINDOW_SLACK;
  const whole = messages.map(({ content }) => content).join('\n');
  const sample = fillsWindow ? whole : sampleOf(whole);
  // Runs of one character, such as rules and indentation, can be a single token.
  const text = sample.replace(/(.)\1{1,200}/gs, '$1');
  const spaced = text.replace(UNSPACED, ' ');
  const count = (pattern: RegExp, within: string): number => within.match(pattern)?.length ?? 0;
  const fewest = Math.max(
    text.length / MOST_CHARACTERS_A_TOKEN,
    Buffer.byteLength(text) / MOST_BYTES_A_TOKEN,
    count(WORD, spaced),
    fillsWindow ? count(PIECE, spaced) + count(UNSPACED, text) * FEWEST_TOKENS_AN_UNSPACED_CHARACTER : 0,
  );
  return countedTokens < (fewest * whole.length) / sample.length;
}

/** Even slices of a text that would take too long to count in full. */
function sampleOf(text: string): string {
  if (text.length <= SLICES * SLICE_CHARACTERS) return text;
  const starts = Array.from({ length: SLICES }, (_, at) => Math.floor((at * text.length) / SLICES));
  return starts.map((start) => text.slice(start, start + SLICE_CHARACTERS)).join('');
}

function weight(code: number): number {
  if (code >= 0x800) return MOST_TOKENS_A_CHARACTER;
  if (code >= 0x80) return 1;
  const isLetterOrSpace = code === 0x20 || (code >= 0x61 && code <= 0x7a);
  const isCapital = code >= 0x41 && code <= 0x5a;
  if (isLetterOrSpace) return 0.23;
  return isCapital ? 0.6 : 1;
}

type Texts = readonly { text: string }[];

/** A pass over a book holds the event loop for tens of milliseconds, so it is made once. */
const totals = new WeakMap<Texts, number>();

export function estimateTexts(texts: Texts): number {
  const tokens = totals.get(texts) ?? texts.reduce((sum, { text }) => sum + estimateTokens(text), 0);
  totals.set(texts, tokens);
  return tokens;
}

/** The least that summarizing texts can cost: reading all of them, then as much as fits again for the check. */
export function tokensToSummarize(texts: Texts, contextTokens: number): number {
  const tokens = estimateTexts(texts);
  return tokens + Math.min(tokens, contextTokens);
}
