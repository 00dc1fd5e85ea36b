import type { FailurePhrase } from './phrase.ts';

export const requestFailures = {
  internal: {
    en: 'Something went wrong on my side. Try again; if it keeps failing, ask whoever runs this app to check its log.',
    ja: '内部エラーが発生しました。再試行しても直らない場合は、アプリの管理者にログの確認を依頼してください。',
    retry: true,
  },
  too_slow: {
    en: 'This took too long to process. Try a smaller file, or paste the part that matters.',
    ja: '処理に時間がかかりすぎました。小さいファイルにするか、必要な部分を貼り付けてください。',
  },
  too_heavy: {
    en: 'This needs too much memory to process. Try a smaller file, or paste the part that matters.',
    ja: '処理に必要なメモリが上限を超えました。小さいファイルにするか、必要な部分を貼り付けてください。',
  },
} satisfies Record<string, FailurePhrase>;
