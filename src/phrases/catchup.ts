import type { FailurePhrase, Phrase } from './phrase.ts';

export const catchUpPhrases = {
  recap_forYou: { en: 'For you', ja: 'あなた宛て' },
  recap_topics: { en: 'Topics', ja: '主な話題' },
  recap_alerts: { en: 'From apps', ja: 'アプリの通知' },
  recapLeftOut: { en: 'Left out', ja: '省いたもの' },
  recapMoreMentions: {
    en: '{count} more {count|message|messages} for you',
    ja: 'あなた宛てのメッセージがほかに{count}件',
  },
  recapMoreTopics: {
    en: 'about {count} smaller {count|exchange|exchanges}',
    ja: 'そのほかのやり取りが約{count}件',
  },
  recapMoreAlerts: {
    en: '{count} {count|message|messages} from other apps',
    ja: 'ほかのアプリの通知が{count}件',
  },
  recapQuiet: {
    en: 'Nothing new was posted in this period. To look further back, try /cod catchup last 7 days.',
    ja: 'この期間に新しい投稿はありません。さかのぼるには「/cod catchup 過去7日間」のように期間を指定してください。',
  },
  recapCondensed: {
    en: 'The period is long, so this was written from the messages that the model picked out of each part.',
    ja: '期間が長いため、モデルが全体から選んだメッセージをもとにまとめました。',
  },
  readingMessages: { en: 'Reading… {count} messages so far', ja: '読んでいます… ここまで{count}件' },
  readingThreads: {
    en: 'Reading threads: {done} of {count}…',
    ja: 'スレッドを読んでいます… {done}/{count}',
  },
  readingParts: {
    en: 'Picking out what matters: part {done} of {count}…',
    ja: '重要なメッセージを選んでいます… {done}/{count}',
  },
  omitted_threads: {
    en: '⚠ The replies in {count} {count|thread|threads} weren’t read, as Slack limits how fast I can. Try a shorter period.',
    ja: '⚠ Slack の読み取り制限のため、{count}件のスレッドの返信は読めていません。期間を短くしてお試しください。',
  },
  omitted_earlier: {
    en: '⚠ I read at most {limit} messages, so the earliest of this period weren’t read. Try a shorter period.',
    ja: '⚠ 読めるのは{limit}件までのため、この期間の古いメッセージは読めていません。期間を短くしてお試しください。',
  },
} satisfies Record<string, Phrase>;

export const catchUpFailures = {
  bad_period: {
    en: 'I can’t read “{period}” as a period in the past. Try “since Monday”, “last 7 days”, “yesterday” or “since 9am”. For a topic, add --focus "…".',
    ja: '「{period}」を過去の期間として読み取れません。「今週」「過去7日間」「昨日から」「9時から」のように指定してください。話題を絞るには --focus 「…」 を使います。',
  },
  period_too_long: {
    en: 'A catch-up goes back {days} days at most. Try a shorter period, such as “last 30 days”.',
    ja: 'さかのぼれるのは{days}日前までです。「過去30日間」のように期間を短くしてください。',
  },
  which_channel: {
    en: 'Name one channel to catch up on, as in /cod catchup #general since Monday.',
    ja: '「/cod catchup #general 今週」のように、チャンネルを1つ指定してください。',
  },
  channel_unavailable: {
    en: 'I can only catch you up on a channel that you and I are both in. Pick it from Slack’s list as you type #, and if I’m not there yet, /invite @cod.',
    ja: 'まとめられるのは、あなたと私の両方が参加しているチャンネルだけです。# に続けて候補から選び、私が未参加なら /invite @cod で招待してください。',
  },
  channel_not_joined: {
    en: 'I’m not in that channel, so I can’t read it. Type /invite @cod there, and try again.',
    ja: 'そのチャンネルに参加していないため、読めません。チャンネルで /invite @cod と入力してから再試行してください。',
    retry: true,
  },
} as const satisfies Record<string, FailurePhrase>;
