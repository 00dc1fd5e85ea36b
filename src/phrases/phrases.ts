import { catchUpPhrases } from './catchup.ts';
import { fill, type Locale, type Phrase, type Values } from './phrase.ts';
import { questionPhrases } from './questions.ts';
import { unaskedPhrases } from './unasked.ts';

const phrases = {
  ...catchUpPhrases,
  ...unaskedPhrases,
  acknowledged: {
    en: 'On it. The summary will appear here in a moment.',
    ja: '承知しました。まもなく要約をお届けします。',
  },
  acknowledgedPrivately: {
    en: 'On it. I’ll send you the summary by DM.',
    ja: '承知しました。要約は DM でお送りします。',
  },
  askedFor: { en: ' asked for a summary of ', ja: ' さんが要約を依頼しました: ' },
  askedForText: {
    en: ' asked for a summary of a pasted text',
    ja: ' さんが、貼り付けた文章の要約を依頼しました',
  },
  askedForThread: { en: ' asked for a summary of a thread', ja: ' さんがスレッドの要約を依頼しました' },
  retrying: { en: 'Trying again.', ja: '再試行します。' },
  reading: { en: 'Reading…', ja: '読んでいます…' },
  writing: { en: 'Writing the summary…', ja: '要約を書いています…' },
  densifying: { en: 'Making it denser…', ja: '密度を上げています…' },
  writingStep: { en: 'Writing step {step}…', ja: 'ステップ{step}を書いています…' },
  checking: { en: 'Still checking…', ja: '照合中…' },

  decided: { en: 'Decided', ja: '決定事項' },
  todo: { en: 'To do', ja: 'やること' },
  open: { en: 'Open', ja: '未決' },
  page: { en: 'p. {page}', ja: '{page}ページ' },
  slide: { en: 'Slide {slide}', ja: 'スライド{slide}' },
  onPage: { en: 'on the page', ja: 'ページで見る' },

  messageCount: { en: '{count} {count|message|messages}', ja: '{count}件のメッセージ' },
  peopleCount: { en: '{count} {count|person|people}', ja: '{count}人' },
  density: { en: 'Density {step} of {count}', ja: '密度 {step}/{count}' },
  words: {
    en: '{entities} {entities|entity|entities} in {length} words',
    ja: '{length}語に{entities}個のエンティティ',
  },
  characters: {
    en: '{entities} {entities|entity|entities} in {length} characters',
    ja: '{length}文字に{entities}個のエンティティ',
  },
  readingTime: { en: '{minutes} min read', ja: '原文は約{minutes}分' },
  excerpts: {
    en: 'Excerpts, chosen without a model: … marks what is left out',
    ja: '抜粋: モデルを使わず発言を選んでいます (… は省略箇所)',
  },
  extractive: {
    en: 'Extractive writer: the source’s own sentences, no model',
    ja: '抽出型: モデルを使わず原文の文を選んでいます',
  },
  condensed: {
    en: 'The source is long, so this was written from notes on all of its parts.',
    ja: '原文が長いため、全体を分割して作ったメモから要約しました。',
  },
  focus: { en: 'Focus: {focus}', ja: '観点: {focus}' },
  focusAbsent: {
    en: 'The source has nothing on “{focus}”, so this covers the whole.',
    ja: '「{focus}」についての記述が原文にないため、全体を要約しました。',
  },
  focusNeedsModel: {
    en: 'Without a model I can’t focus on “{focus}”, so this covers the whole.',
    ja: 'モデルがないため「{focus}」には絞れません。全体を要約しました。',
  },
  untranslated: {
    en: 'Your default is {language}, but without a model I can’t translate.',
    ja: '既定の言語は{language}ですが、モデルがないため原文の言語のままです。',
  },
  passedOver_text: {
    en: 'Read the link or file, not the message around it.',
    ja: 'メッセージの本文ではなく、リンク先またはファイルを要約しました。',
  },
  passedOver_links: {
    en: 'Read the text, not the pages that it links to.',
    ja: 'リンク先ではなく、メッセージの本文を要約しました。',
  },
  recognized: {
    en: 'The text was recognized from a picture, and may be misread.',
    ja: '画像から文字を読み取ったため、誤読があるかもしれません。',
  },
  omitted_pages: { en: '⚠ Not read: {count|page|pages} {pages}', ja: '⚠ 読めなかったページ: {pages}' },
  omitted_paywall: {
    en: '⚠ Only the part before a paywall was read.',
    ja: '⚠ 会員限定部分の手前までしか読めていません。',
  },
  omitted_files: { en: '⚠ Attachments not read: {names}', ja: '⚠ 読んでいない添付ファイル: {names}' },
  omitted_replies: {
    en: '⚠ The replies weren’t read. To include them, /invite @cod and ask again.',
    ja: '⚠ 返信は読めていません。含めるには /invite @cod で招待してから、もう一度依頼してください。',
  },
  omitted_notes: {
    en: '⚠ The model’s notes on this long source reached their limit, so some of it may be missing.',
    ja: '⚠ 長い原文のメモが上限に達したため、抜けている内容があるかもしれません。',
  },
  omitted_prompt: {
    en: '⚠ The model’s server dropped part of the source, so this covers only the rest. Ask an admin to lower COD_CONTEXT_TOKENS.',
    ja: '⚠ モデルのサーバーが原文の一部を切り捨てたため、残りの部分だけの要約です。管理者に COD_CONTEXT_TOKENS を下げるよう依頼してください。',
  },
  stepsMissing: {
    en: '⚠ Writing stopped early, so the steps after step {count} are missing.',
    ja: '⚠ 途中で止まったため、ステップ{count}より後がありません。',
  },
  corrected: {
    en: 'Corrected after a check against the source.',
    ja: '原文と照合し、内容を修正しました。',
  },
  checked_names: { en: 'Only names and numbers were checked.', ja: '照合したのは固有名詞と数値だけです。' },
  checked_numbers: {
    en: 'Only numbers were checked, not names.',
    ja: '照合したのは数値だけです。固有名詞は未確認です。',
  },
  plain: {
    en: '(Slack refused the card, so this has no buttons. Reply “@cod delete” to remove it.)',
    ja: '（Slack がカードを受け付けなかったため、ボタンはありません。消すには「@cod 削除」と返信してください。）',
  },
  unsupported: { en: '⚠ Not found in the source: {names}', ja: '⚠ 原文に見つからない語句: {names}' },
  leftOut: {
    en: 'I summarize up to three at a time. Left out: {names}',
    ja: '一度に要約できるのは3件までです。対象外: {names}',
  },

  sparser: { en: '◀ Sparser', ja: '◀ あっさり' },
  denser: { en: 'Denser ▶', ja: 'くわしく ▶' },
  sources: { en: 'Sources', ja: '根拠' },
  vote: { en: '👍 Best version', ja: '👍 これが一番' },
  delete: { en: 'Delete', ja: '削除' },
  retry: { en: 'Retry', ja: '再試行' },

  sourcesTitle: { en: 'The source sentences behind step {step}', ja: 'ステップ{step}の根拠となる原文' },
  noSupport: {
    en: 'No matching sentence was found in the source.',
    ja: '対応する文は原文に見つかりませんでした。',
  },
  sourcesRestricted: {
    en: 'This source was never shared here, so only the person who asked can open it.',
    ja: '原文はこの会話で共有されていないため、依頼した人だけが開けます。',
  },
  voted: {
    en: 'Thanks. Step {step} has your vote; vote for another step to change it.',
    ja: 'ステップ{step}に投票しました。別のステップに投票すると変更できます。',
  },
  requesterOnly: {
    en: 'Only the person who asked for this summary can do that.',
    ja: 'この操作は、要約を依頼した人だけが行えます。',
  },
  gone: {
    en: 'This is no longer stored. Ask me again for a new summary.',
    ja: 'この内容はもう保存されていません。あらためて要約を依頼してください。',
  },

  helpIntro: {
    en: 'I write five summaries of the same length, each denser than the last, and show you the middle one. Buttons take you to the others.',
    ja: '同じ長さで密度の異なる5つの要約を書き、真ん中の1つを表示します。ほかの要約はボタンで切り替えられます。',
  },
  helpLink: { en: 'a web page, PDF or document', ja: 'ウェブページ、PDF、文書を要約' },
  helpPasteExample: { en: '/cod your pasted text', ja: '/cod 貼り付けた文章' },
  helpPaste: { en: 'any text of 40 words or more', ja: '100文字以上の文章を要約' },
  helpMention: {
    en: 'with a link or file; alone in a thread, what the thread is about',
    ja: 'リンクやファイルを添えて。スレッド内で単独なら、そのスレッドの話題を要約',
  },
  helpThread: { en: 'the conversation in this thread', ja: 'スレッドの会話を要約' },
  helpShorterExample: { en: '@cod shorter', ja: '@cod 短く' },
  helpShorter: {
    en: 'under a card: the same source again; any option works',
    ja: 'カードの下で。ほかのオプションも使えます',
  },
  helpFocusExample: { en: '--focus "pricing"', ja: '--focus 「料金」' },
  helpFocus: {
    en: 'what to look for; plain words beside a link do too',
    ja: '要約の観点 (リンクに「料金を中心に」と添えても可)',
  },
  helpStep: { en: 'start at another density', ja: '最初に表示する密度' },
  helpLang: { en: 'summarize in another language', ja: '要約の言語 (「日本語で」「英語で」も可)' },
  helpWords: { en: 'set the length', ja: '長さ (1語は約2.6文字)' },
  helpPrivate: { en: 'get the summary by DM', ja: '要約を DM で受け取る' },
  helpOutro: {
    en: 'You can also DM me, or choose “Summarize” in any message’s menu.',
    ja: 'DM や、メッセージのメニューの「Summarize」からも使えます。',
  },

  homeHelp: { en: 'How to use cod', ja: 'cod の使い方' },
  homeDefaults: { en: 'Your defaults', ja: 'あなたの設定' },
  homeStep: { en: 'Step shown first', ja: '最初に表示するステップ' },
  homeLanguage: { en: 'Language of summaries', ja: '要約の言語' },
  automatic: { en: 'Automatic', ja: '自動' },
  stepName: { en: 'Step {step}', ja: 'ステップ{step}' },
  homeRecent: { en: 'Your recent summaries', ja: '最近の要約' },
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
  ...questionPhrases,
} satisfies Record<string, Phrase>;

export type PhraseName = keyof typeof phrases;

export function say(locale: Locale, name: PhraseName, values?: Values): string {
  return fill(phrases[name], locale, values);
}
