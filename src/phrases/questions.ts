import type { FailurePhrase } from './phrase.ts';

export const questionFailures = {
  answer_unusable: {
    en: 'The model gave no answer that I can use. Try again, or ask in other words.',
    ja: 'モデルから使える回答が得られませんでした。再試行するか、言い方を変えて質問してください。',
    retry: true,
  },
} satisfies Record<string, FailurePhrase>;
