export interface ChatMessage {
  role: 'system' | 'user' | 'assistant';
  content: string;
}

export interface Usage {
  inputTokens: number;
  /** Thinking included. */
  outputTokens: number;
  /** The part of the input that the server took from its prompt cache, if it says so. */
  cachedTokens?: number;
}

export interface Format {
  name: string;
  /** Within what OpenAI's strict mode accepts. */
  schema: Record<string, unknown>;
}

export interface CompletionRequest {
  messages: ChatMessage[];
  /** The most that the answer may take. A model that can't be kept from thinking gets room for that on top. */
  maxTokens: number;
  /** Asks for JSON. Some servers ignore a schema, so describe it in the prompt too, and validate the reply. */
  format?: Format;
  temperature?: number;
  signal?: AbortSignal;
  /** Called once when the call ends, however it ends, with the sum of its attempts. Estimated where the server gives none. */
  onUsage?: (usage: Usage) => void;
}

/** A reply as far as it has come. */
export interface Completion {
  text: string;
  /** Whether the reply ended at `maxTokens` rather than where the model meant it to. */
  truncated: boolean;
}
