export interface ModelSettings {
  /** Absent for a local server that needs none. */
  apiKey?: string;
  /** Absent for OpenAI itself. */
  baseUrl?: string;
  model: string;
  /** The model's window: prompt and reply together. */
  contextTokens: number;
  /** How long the server may stay silent, before the first token or between two. */
  silenceMs: number;
  /** Whether the model is too small to write a chain in one call. */
  small?: boolean;
}

/** The smallest window that a local server has by default. Past its own, some cut a prompt without saying so. */
export const SAFE_CONTEXT_TOKENS = 4096;

export function isOpenAi(baseUrl: string | undefined): boolean {
  return baseUrl === undefined || /(^|\.)api\.openai\.com$/.test(new URL(baseUrl).hostname);
}
