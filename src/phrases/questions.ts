import type { FailurePhrase, Phrase } from './phrase.ts';

export const questionPhrases = {
  sourceSilent: { en: 'The source doesn’t say.', ja: '原文には書かれていません。' },
  notFoundBySearch: {
    en: 'The source doesn’t say, as far as a search of it shows. It is too long for the model to read whole, so other words may find more.',
    ja: '検索した範囲では、原文に書かれていません。長すぎて全文は読めないため、別の言葉で質問すると見つかることがあります。',
  },
  noneClose: {
    en: 'No passage of the source is close to that. I can only match words, so try the ones that it would use.',
    ja: '質問に近い箇所は原文に見つかりませんでした。語句の一致で探しているため、原文で使われていそうな言葉でお試しください。',
  },
  closestPassages: {
    en: 'The closest passages, found by their words: they may not answer the question',
    ja: '語句が最も近い箇所です (質問の答えとは限りません)',
  },
  searched: {
    en: 'The source is long, so only the passages closest to the question were read.',
    ja: '原文が長いため、質問に近い箇所だけを読みました。',
  },
  answerFrom: { en: 'From “{title}”', ja: '「{title}」より' },
  answerSourcesTitle: { en: 'The source sentences behind this answer', ja: '回答の根拠となる原文' },
} satisfies Record<string, Phrase>;

export const questionFailures = {
  answer_unusable: {
    en: 'The model gave no answer that I can use. Try again, or ask in other words.',
    ja: 'モデルから使える回答が得られませんでした。再試行するか、言い方を変えて質問してください。',
    retry: true,
  },
} as const satisfies Record<string, FailurePhrase>;
