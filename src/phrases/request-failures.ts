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
  bad_number: {
    en: '{option} takes a whole number from {min} to {max}.',
    ja: '{option} には {min}〜{max} の整数を指定してください。',
  },
  bad_language: {
    en: '--lang takes a language code or name, such as en, ja or French.',
    ja: '--lang には en、ja、フランス語 のような言語コードか言語名を指定してください。',
  },
  unknown_option: {
    en: 'I don’t know the option {option}. The options are --step, --lang, --words and --private.',
    ja: '{option} というオプションはありません。使えるのは --step、--lang、--words、--private です。',
  },
  user_limit: {
    en: 'You have reached the limit of {limit} summaries an hour, which keeps the team’s costs in check. You can ask again in {minutes} min.',
    ja: 'チームの利用コストを抑えるため、要約は1人1時間あたり{limit}件までです。{minutes}分後にもう一度お試しください。',
    retry: true,
  },
  queue_full: {
    en: 'I have too many requests waiting, so I didn’t take this one. Please ask again in a few minutes.',
    ja: '順番待ちのリクエストが多いため、受け付けられませんでした。数分後にもう一度お試しください。',
  },
  outsider: {
    en: 'I only summarize for members of the organization that installed me. One of them can ask for you.',
    ja: 'このアプリを導入した組織のメンバーだけが要約を依頼できます。メンバーの方に依頼してください。',
  },
  other_conversation: {
    en: 'That link leads to somewhere else in Slack, and I never carry content between conversations. Ask me where it was posted, or paste the text here.',
    ja: 'Slack の別の場所へのリンクです。会話をまたいで内容を持ち出すことはしません。投稿された場所で依頼するか、本文をここに貼り付けてください。',
  },
  not_invited: {
    en: 'I can’t read this conversation. Invite me with /invite @cod and try again, or paste the text.',
    ja: 'この会話を読めません。/invite @cod で招待してから再試行するか、本文を貼り付けてください。',
    retry: true,
  },
  not_in_thread: {
    en: 'To summarize a thread, write “@cod thread” as a reply in it.',
    ja: 'スレッドを要約するには、そのスレッドに「@cod thread」と返信してください。',
  },
  message_gone: {
    en: 'I can’t find that message or file. It may have been deleted.',
    ja: 'そのメッセージまたはファイルが見つかりません。削除された可能性があります。',
  },
  thread_too_long: {
    en: 'This thread has more than {limit} messages, which is more than I read. Paste the part that matters.',
    ja: 'このスレッドは上限の{limit}件を超えているため読めません。必要な部分を貼り付けてください。',
  },
  missing_scope: {
    en: 'This app lacks the {scope} permission. Ask whoever runs it to add that scope and reinstall the app.',
    ja: 'このアプリには {scope} の権限がありません。管理者にスコープの追加とアプリの再インストールを依頼してください。',
    retry: true,
  },
  external_file: {
    en: 'That file is kept outside Slack, where I can’t sign in. Upload a copy, or paste the text.',
    ja: 'Slack の外部に保存されたファイルは開けません。コピーをアップロードするか、本文を貼り付けてください。',
  },
} satisfies Record<string, FailurePhrase>;
