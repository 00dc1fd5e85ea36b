import type { Span } from '../span.ts';

export interface Tagged {
  /** Every mention of a name, number or date, in order: what the paper counts. */
  entities: Span[];
  /** Names that `entities` leaves out as they are common words too, such as Apple. */
  uncounted?: Span[];
  /** The words that are surely names or parts of names, and so must be in the source. */
  names: Span[];
}

export interface LanguageRules {
  /** An ISO 639-1 code, or `und`. */
  language: string;
  /** False where nothing tells a name from another noun, so that `tag` finds little but numbers. */
  seesNames: boolean;
  /** Costs up to 60 ms per 1,000 words: meant for summaries and chosen sentences, not whole sources. */
  tag(text: string): Tagged;
}
