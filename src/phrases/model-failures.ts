import type { FailurePhrase } from './phrase.ts';

export const modelFailures = {
  model_unreachable: {
    en: 'I could not reach the model. Try again in a moment.',
    ja: 'モデルに接続できませんでした。少し待ってから再試行してください。',
    retry: true,
  },
} satisfies Record<string, FailurePhrase>;
