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
}
