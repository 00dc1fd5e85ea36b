import type { FailurePhrase } from './phrase.ts';

export const writerFailures = {
  too_short: {
    en: 'There is nothing to condense: this is already shorter than a summary. Send 40 words or more.',
    ja: '要約するまでもない短さです。100文字以上の文章を送ってください。',
  },
  too_long: {
    en: 'This is about {words} words long, and I take up to {limit}. Send it in parts, such as a chapter at a time.',
    ja: 'この文章は約{words}語相当あり、上限の{limit}語を超えています。章ごとなどに分けて送ってください。',
  },
  summary_refused: {
    en: 'The model declined instead of writing a summary. Try again, or try another source.',
    ja: 'モデルが要約を書かずに、依頼を断りました。再試行するか、別の文章でお試しください。',
    retry: true,
  },
  cannot_translate: {
    en: 'I can’t translate without a model: the built-in writer only picks sentences from the source. Ask for the source’s own language, or have whoever runs this app set OPENAI_API_KEY or OPENAI_BASE_URL.',
    ja: 'モデルが設定されていないため、翻訳はできません（内蔵の要約は原文から文を抜き出す方式です）。原文と同じ言語を指定するか、アプリの管理者に OPENAI_API_KEY または OPENAI_BASE_URL の設定を依頼してください。',
  },
  no_sentences: {
    en: 'I found no sentences to pick from: this looks like code, a table or bare data. Send running text instead.',
    ja: '抜き出せる文が見つかりませんでした。コードや表、データだけの内容のようです。文章を送ってください。',
  },
} as const satisfies Record<string, FailurePhrase>;
