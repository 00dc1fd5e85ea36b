import type { FailurePhrase } from './phrase.ts';

export const evaluationFailures = {} satisfies Record<string, FailurePhrase>;
