import type { FailurePhrase } from './phrase.ts';

export const writerFailures = {
  too_short: {
    en: 'There is nothing to condense: this is already shorter than a summary.',
    ja: '要約するまでもない短さです。もう少し長い文章を送ってください。',
  },
} satisfies Record<string, FailurePhrase>;
