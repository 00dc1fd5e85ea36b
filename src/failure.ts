import { type FailureCode, type FailureValues, failures } from './phrases/failures.ts';
import { fill, type Locale, type Values } from './phrases/phrase.ts';

/** A failure that a person can act on. Its words come from the phrase table, in their language. */
export class Failure<Code extends FailureCode = FailureCode> extends Error {
  override readonly name = 'Failure';
  readonly code: FailureCode;
  readonly values: Values;

  constructor(code: Code, ...details: [...FailureValues<Code>, options?: ErrorOptions]) {
    const [values = {}, options] = details as unknown as [Values?, ErrorOptions?];
    super(fill(failures[code], 'en', values), options);
    this.code = code;
    this.values = values;
  }

  /** The failure again, after it was stored or sent between threads. */
  static from({ code, values }: { code: FailureCode; values?: Values }): Failure {
    return new Failure(code, values as never);
  }

  get retryable(): boolean {
    return failures[this.code].retry === true;
  }

  describe(locale: Locale): string {
    return fill(failures[this.code], locale, this.values);
  }
}
