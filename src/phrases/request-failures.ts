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
  bad_focus: {
    en: '--focus takes up to {max} characters, as in --focus "pricing".',
    ja: '--focus には {max} 文字以内の語句を指定してください（例: --focus 「料金」）。',
  },
  unknown_option: {
    en: 'I don’t know the option {option}. The options are --step, --lang, --words, --focus and --private.',
    ja: '{option} というオプションはありません。使えるのは --step、--lang、--words、--focus、--private です。',
  },
  user_limit: {
    en: 'You have reached the limit of {limit} summaries an hour, which keeps the team’s costs in check. You can ask again in {minutes} min.',
    ja: 'チームの利用コストを抑えるため、要約は1人1時間あたり{limit}件までです。{minutes}分後にもう一度お試しください。',
    retry: true,
  },
  request_tokens: {
    en: 'This would take about {tokens} tokens, retries included, and one request may spend {limit}. Send a part of it, or ask an admin about COD_REQUEST_TOKENS and COD_DAILY_TOKENS.',
    ja: '再試行分を含めて約{tokens}トークンが必要ですが、1件あたりの上限は{limit}トークンです。一部だけを送るか、COD_REQUEST_TOKENS と COD_DAILY_TOKENS について管理者にご相談ください。',
  },
  person_tokens: {
    en: 'This would pass your share of today’s budget, {limit} tokens. It resets at midnight UTC, within {hours} {hours|hour|hours}.',
    ja: '1人あたりの1日の上限（{limit}トークン）を超えます。日本時間の午前9時（{hours}時間以内）にリセットされます。',
    retry: true,
  },
  daily_tokens: {
    en: 'This would pass the workspace’s budget for today, {limit} tokens. It resets at midnight UTC, within {hours} {hours|hour|hours}.',
    ja: 'ワークスペース全体の1日の上限（{limit}トークン）を超えます。日本時間の午前9時（{hours}時間以内）にリセットされます。',
    retry: true,
  },
  channel_denied: {
    en: 'An admin has told me never to read that channel.',
    ja: '管理者の設定により、そのチャンネルは読めません。',
  },
  bad_user: {
    en: 'Give a member ID such as U0123ABCDEF. It is under “Copy member ID” in the person’s Slack profile.',
    ja: 'U0123ABCDEF のようなメンバー ID を指定してください。Slack のプロフィールの「メンバー ID をコピー」で確認できます。',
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
  not_member: {
    en: 'You aren’t a member of that conversation, so I can’t read it for you.',
    ja: 'その会話のメンバーではないため、内容はお伝えできません。',
  },
  steps_missing: {
    en: 'Writing stopped early, so some steps are missing.',
    ja: '途中で止まったため、一部のステップがありません。',
    retry: true,
  },
  paste_not_kept: {
    en: 'I don’t keep text that was pasted after /cod, so I can’t read it again. Paste it again with what you want, or send it to me by DM, where you can follow up.',
    ja: '/cod で貼り付けた文章は保存していないため、読み直せません。ご希望を添えてもう一度貼り付けるか、DM で送ってください。DM なら続けて依頼や質問ができます。',
  },
  source_restricted: {
    en: 'This source was never shared here, so only the person who first asked can ask about it.',
    ja: '原文はこの会話で共有されていないため、質問できるのは最初に依頼した人だけです。',
  },
  already_summarized: {
    en: 'This thread has that very summary already. For another, try “shorter”, “in Japanese” or “focus on …”.',
    ja: '同じ要約がすでにこのスレッドにあります。別の要約が必要なら「短く」「英語で」「〜を中心に」などと依頼してください。',
  },
  no_card: {
    en: 'I can’t find a summary of yours here. Send me a link, a file or some text first.',
    ja: '対象の要約が見つかりません。先にリンク、ファイル、または文章を送ってください。',
  },
  not_your_card: {
    en: 'Only the person who asked for that summary, or a workspace admin, can delete it.',
    ja: '要約を削除できるのは、依頼した人とワークスペースの管理者だけです。',
  },
  not_understood: {
    en: 'I wasn’t sure what you wanted. Ask a question about the source, or try “shorter”, “in Japanese” or “focus on …”.',
    ja: 'ご依頼の内容がわかりませんでした。原文について質問するか、「短く」「英語で」「〜を中心に」などと依頼してください。',
  },
  no_earlier_file: {
    en: 'I found no such file or link above. Choose “Summarize” in the menu of the message that has it.',
    ja: '直前のメッセージにファイルやリンクが見つかりません。対象のメッセージのメニューから「Summarize」を選んでください。',
  },
  file_not_visible: {
    en: 'Slack won’t show me that file, since it wasn’t shared in any conversation that I’m in. Invite me with /invite @cod and try again, or upload it in a DM to me.',
    ja: 'そのファイルは私が参加している会話で共有されていないため、開けません。/invite @cod で招待してから再試行するか、DM でアップロードしてください。',
    retry: true,
  },
  transcript_pending: {
    en: 'Slack is still transcribing that recording. Try again in a few minutes.',
    ja: 'Slack がまだ文字起こしをしています。数分後に再試行してください。',
    retry: true,
  },
  no_transcript: {
    en: 'Slack has no transcript of that recording, and I can’t listen to it. Generate one in Slack and try again, or upload a VTT or SRT file.',
    ja: 'その録音・動画には文字起こしがありません。Slack で文字起こしを作成してから再試行するか、VTT または SRT ファイルをアップロードしてください。',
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
} as const satisfies Record<string, FailurePhrase>;
