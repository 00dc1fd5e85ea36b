import type { FailurePhrase, Phrase } from './phrase.ts';

/** For watched channels and digests. `{who}` and `{where}` are shown as a mention and a link to a channel. */
export const unaskedPhrases = {
  watching: {
    en: '{who} turned on summaries here: each link or document shared in this channel gets a card in its thread. To stop that, run /cod unwatch.',
    ja: '{who} さんが自動要約をオンにしました。このチャンネルで共有されたリンクや文書のスレッドに、要約を投稿します。止めるには /cod unwatch を実行してください。',
  },
  stillWatching: {
    en: 'I’m watching this channel already, and nothing has changed. To change its options, give them after /cod watch.',
    ja: 'このチャンネルの自動要約はすでにオンで、設定は変わっていません。変更するには /cod watch の後にオプションを指定してください。',
  },
  watchChanged: {
    en: 'I was watching this channel already. Its cards now use these options.',
    ja: 'このチャンネルの自動要約はすでにオンです。今後は今回のオプションを使います。',
  },
  unwatched: { en: 'I’ve stopped watching this channel.', ja: 'このチャンネルの自動要約を止めました。' },
  notWatched: { en: 'I wasn’t watching this channel.', ja: 'このチャンネルの自動要約はオフのままです。' },
  watchCapped: {
    en: 'That makes {limit} unasked {limit|summary|summaries} here today, which is my limit. I start again at midnight UTC. You can still ask me for any.',
    ja: 'このチャンネルの自動要約が、1日の上限の{limit}件に達しました。日本時間の午前9時に再開します。個別の依頼は引き続き受け付けます。',
  },
  digestSet: {
    en: 'I’ll DM you a catch-up on {where} {when} ({zone}), unless it has been quiet. To stop, run /cod digest off.',
    ja: '{where} のまとめを{when}（{zone}）に DM でお送りします。投稿がなければ送りません。止めるには /cod digest off を実行してください。',
  },
  digestsStopped: {
    en: 'Stopped {count} {count|digest|digests}.',
    ja: '{count}件のダイジェストを止めました。',
  },
  noDigests: { en: 'There was no such digest to stop.', ja: '止めるダイジェストはありませんでした。' },
  stopDigest: { en: 'Stop this digest', ja: 'ダイジェストを止める' },
  everyDay: { en: 'every day at {time}', ja: '毎日{time}' },
  weekdays: { en: 'on weekdays at {time}', ja: '平日の{time}' },
  onDays: { en: 'every {days} at {time}', ja: '毎週{days}の{time}' },
} satisfies Record<string, Phrase>;

export const unaskedFailures = {
  members_only: {
    en: 'Only full members of this workspace can change what I watch.',
    ja: '自動要約の設定を変更できるのは、ワークスペースの通常メンバーだけです。',
  },
  bad_watch: {
    en: 'Run /cod watch in the channel itself. It takes --lang, --step, --words and --focus. Its cards are for everyone there; for a private one, try /cod digest.',
    ja: '/cod watch は対象のチャンネルで実行してください。使えるのは --lang、--step、--words、--focus です。要約はチャンネル全員に表示されます。自分だけで受け取るには /cod digest をお使いください。',
  },
  bad_schedule: {
    en: 'I couldn’t read “{schedule}” as a schedule. Try “weekdays 9am”, “daily 17:30” or “Mondays 8am”. It is in your own time zone.',
    ja: '「{schedule}」を日時として読み取れませんでした。「平日9時」「毎日17:30」「毎週月曜8時」のように指定してください。',
  },
  too_many_digests: {
    en: 'You have {limit} digests, which is the limit. Stop one on my Home tab first.',
    ja: 'ダイジェストは1人{limit}件までです。ホームタブでどれかを止めてください。',
  },
  digest_ended: {
    en: 'I’ve stopped one of your digests, since you or I can no longer read its channel. My Home tab lists the others.',
    ja: 'あなたか私がチャンネルを読めなくなったため、ダイジェストを1件止めました。残りはホームタブで確認できます。',
  },
} as const satisfies Record<string, FailurePhrase>;
