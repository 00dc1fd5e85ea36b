import { type FailureCode, failures } from './phrases/failures.ts';
import { fill, type Locale, type Values } from './phrases/phrase.ts';

/** A failure that a person can act on. Its words come from the phrase table, in their language. */
export class Failure extends Error {
  override readonly name = 'Failure';

  constructor(
    readonly code: FailureCode,
    readonly values: Values = {},
    options?: ErrorOptions,
  ) {
    super(fill(failures[code], 'en', values), options);
  }

  get retryable(): boolean {
    return failures[this.code].retry === true;
  }

  describe(locale: Locale): string {
    return fill(failures[this.code], locale, this.values);
  }
}
