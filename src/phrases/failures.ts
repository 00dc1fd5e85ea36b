import { catchUpFailures } from './catchup.ts';
import { evaluationFailures } from './evaluation-failures.ts';
import { modelFailures } from './model-failures.ts';
import type { FailurePhrase, ValuesFor } from './phrase.ts';
import { questionFailures } from './questions.ts';
import { requestFailures } from './request-failures.ts';
import { setupFailures } from './setup-failures.ts';
import { sourceFailures } from './source-failures.ts';
import { unaskedFailures } from './unasked.ts';
import { writerFailures } from './writer-failures.ts';

const table = {
  ...setupFailures,
  ...requestFailures,
  ...catchUpFailures,
  ...unaskedFailures,
  ...sourceFailures,
  ...writerFailures,
  ...questionFailures,
  ...modelFailures,
  ...evaluationFailures,
};

export type FailureCode = keyof typeof table;

export type FailureValues<Code extends FailureCode> = ValuesFor<(typeof table)[Code]>;

export const failures: Record<FailureCode, FailurePhrase> = table;
