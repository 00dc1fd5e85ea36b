import { looksPublic } from '../sources/address-guard.ts';

export interface ModelSettings {
  /** Absent for a local server that needs none. */
  apiKey?: string;
  /** Absent for OpenAI itself. */
  baseUrl?: string;
  model: string;
  /** The model's window: prompt and reply together. */
  contextTokens: number;
  /** How long the server may stay silent, before the first token or between two. A call may take ten times that. */
  silenceMs: number;
  /** Whether the model is too small to write a chain in one call. */
  small?: boolean;
  /** Called whenever a request leaves or any of an answer arrives. */
  onTraffic?: () => void;
}

/** The smallest window that a local server has by default. Past its own, some cut a prompt without saying so. */
export const SAFE_CONTEXT_TOKENS = 4096;

const OLLAMA_PORT = '11434';

export function isOpenAi(baseUrl: string | undefined): boolean {
  return baseUrl === undefined || /(^|\.)api\.openai\.com$/.test(new URL(baseUrl).hostname);
}

/** What to assume of a server that the operator has told us nothing about but its address. */
export function defaultLimits(
  baseUrl: string | undefined,
): Pick<ModelSettings, 'contextTokens' | 'silenceMs'> {
  // OpenAI charges more past 272,000 tokens.
  if (!baseUrl || isOpenAi(baseUrl)) return { contextTokens: 250_000, silenceMs: 30_000 };
  // A provider reports an overflow, so a guess that is too high costs one request. Some think in silence.
  if (isHosted(new URL(baseUrl))) return { contextTokens: 128_000, silenceMs: 60_000 };
  // A local server is silent while it reads the prompt, which takes minutes on a CPU.
  return { contextTokens: SAFE_CONTEXT_TOKENS, silenceMs: 180_000 };
}

const isHosted = (url: URL): boolean => url.port !== OLLAMA_PORT && looksPublic(url);
