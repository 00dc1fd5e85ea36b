import type { Phrase } from './phrase.ts';

/** The help, and the Home tab that holds it, each in the order shown. */
export const homePhrases = {
  helpIntro: {
    en: 'I write five summaries of about one length, each denser than the last, and show you the middle one. Buttons take you to the others.',
    ja: 'ほぼ同じ長さで密度の異なる5つの要約を書き、真ん中の1つを表示します。ほかの要約はボタンで切り替えられます。',
  },
  helpLink: { en: 'a web page, PDF or document', ja: 'ウェブページ、PDF、文書を要約' },
  helpPasteExample: { en: '/cod your pasted text', ja: '/cod 貼り付けた文章' },
  helpPaste: { en: 'any text of 40 words or more', ja: '100文字以上の文章を要約' },
  helpMention: {
    en: 'with a link or file; alone in a thread, what the thread is about',
    ja: 'リンクやファイルを添えて。スレッド内で単独なら、そのスレッドの話題を要約',
  },
  helpThread: { en: 'the conversation in this thread', ja: 'スレッドの会話を要約' },
  helpCatchUpExample: { en: '/cod catchup #channel since Monday', ja: '/cod catchup #チャンネル 今週' },
  helpCatchUp: {
    en: 'a recap by DM, of up to 90 days and 10,000 messages; by default this channel, since your last one',
    ja: 'チャンネルのまとめを DM で (90日・10,000件まで)。省略すると、このチャンネルの前回以降',
  },
  helpReaction: { en: 'as a reaction: summarize that message', ja: 'リアクションで、そのメッセージを要約' },
  helpWatch: {
    en: 'summarize each link and document shared in this channel',
    ja: 'このチャンネルで共有されたリンクや文書を自動で要約',
  },
  helpDigestExample: { en: '/cod digest #channel weekdays 9am', ja: '/cod digest #チャンネル 平日9時' },
  helpDigest: { en: 'a catch-up by DM, on a schedule', ja: 'まとめを定期的に DM で受け取る' },
  helpShorterExample: { en: '@cod shorter', ja: '@cod 短く' },
  helpShorter: {
    en: 'under a card: the same source again; any option works',
    ja: 'カードの下で。ほかのオプションも使えます',
  },
  helpQuestionExample: { en: '@cod who pays for it?', ja: '@cod 費用は誰が払う？' },
  helpQuestion: { en: 'under a card: an answer from its source', ja: 'カードの下で。原文をもとに回答' },
  helpStep: { en: 'start at another density', ja: '最初に表示する密度' },
  helpLang: { en: 'summarize in another language', ja: '要約の言語 (「日本語で」「英語で」も可)' },
  helpWords: { en: 'set the length', ja: '長さ (1語は約2.6文字)' },
  helpFocusExample: { en: '--focus "pricing"', ja: '--focus 「料金」' },
  helpFocus: {
    en: 'what to look for; plain words beside a link do too',
    ja: '要約の観点 (リンクに「料金を中心に」と添えても可)',
  },
  helpPrivate: { en: 'get the summary by DM', ja: '要約を DM で受け取る' },
  helpOutro: {
    en: 'You can also DM me, or choose “Summarize” in any message’s menu.',
    ja: 'DM や、メッセージのメニューの「Summarize」からも使えます。',
  },

  homeRecent: { en: 'Your recent summaries', ja: '最近の要約' },
  homeDigests: { en: 'Your digests', ja: 'あなたのダイジェスト' },
  homeWatches: { en: 'Watched channels that you’re in', ja: '自動要約がオンの参加チャンネル' },
  homeHelp: { en: 'How to use cod', ja: 'cod の使い方' },
  homeDefaults: { en: 'Your defaults', ja: 'あなたの設定' },
  homeStep: { en: 'Step shown first', ja: '最初に表示するステップ' },
  homeLanguage: { en: 'Language of summaries', ja: '要約の言語' },
  automatic: { en: 'Automatic', ja: '自動' },
  stepName: { en: 'Step {step}', ja: 'ステップ{step}' },
  homeUsage: { en: 'Usage in the last 7 days', ja: '過去7日間の利用状況' },
  usageDays: { en: 'By day (UTC)', ja: '日別（UTC）' },
  usagePeople: { en: 'By person', ja: 'ユーザー別' },
  usageChannels: { en: 'By channel', ja: 'チャンネル別' },
  usageDirect: { en: 'Direct messages', ja: 'ダイレクトメッセージ' },
  usageRow: {
    en: '{requests} {requests|request|requests} · {tokens} tokens',
    ja: '{requests}件 · {tokens}トークン',
  },
  usageNote: {
    en: 'Only workspace admins see this. The command cod usage has all of it.',
    ja: 'ワークスペースの管理者だけに表示されます。全体は cod usage コマンドで確認できます。',
  },
  homeVotes: { en: 'Which density does your team like?', ja: 'チームが好む密度' },
  homeShare: {
    en: 'Step {step}: team {team}% ({votes}) · paper {paper}%',
    ja: 'ステップ{step}: チーム {team}% ({votes}票) · 論文 {paper}%',
  },
  homeVotesNote: {
    en: 'Votes come from “Best version”. Unlike the paper’s they aren’t blind, since step 3 is seen first.',
    ja: '「これが一番」ボタンの票です。ステップ3が最初に表示されるため、論文と違いブラインド評価ではありません。',
  },
} satisfies Record<string, Phrase>;
