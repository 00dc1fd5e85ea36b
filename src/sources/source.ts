import type { z } from 'zod';
import type { omissionSchema, placeSchema } from './source-schema.ts';

export type Place = z.infer<typeof placeSchema>;
export type Omission = z.infer<typeof omissionSchema>;

/** `conversation` is written talk, such as a thread. `document` is whatever is none of the others. */
export type SourceKind =
  'article' | 'paper' | 'slides' | 'email' | 'conversation' | 'transcript' | 'document';

/** A paragraph, a row, a message or a turn. Its id in prompts and citations is its position, from 1. */
export interface Passage {
  text: string;
  speaker?: string;
  place?: Place;
}

/** What gets summarized. */
export interface Source {
  /** The document's own title, else its file name. One line of plain text, and empty when it has neither. */
  title: string;
  kind: SourceKind;
  passages: Passage[];
  omitted: Omission[];
  /** Whether any of the text was recognized from a picture, and so may be misread. */
  recognized?: boolean;
  /** An ISO 639-1 code, or `und` when it can't be told. */
  language: string;
  /** Length in words; text written without spaces counts 2.6 characters a word. */
  words: number;
}

export function isTalk({ kind }: Source): boolean {
  return kind === 'conversation' || kind === 'transcript';
}
