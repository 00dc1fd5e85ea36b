import { catchUpPhrases } from './catchup.ts';
import { homePhrases } from './home.ts';
import { fill, type Locale, type Phrase, type Values } from './phrase.ts';
import { questionPhrases } from './questions.ts';
import { unaskedPhrases } from './unasked.ts';

const phrases = {
  ...catchUpPhrases,
  ...questionPhrases,
  ...unaskedPhrases,
  ...homePhrases,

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
  omitted_pages: { en: '⚠ Not read: {count|page|pages} {numbers}', ja: '⚠ 読めなかったページ: {numbers}' },
  omitted_pictures: {
    en: '⚠ Not read: the pictures in this document',
    ja: '⚠ 文書内の画像は読んでいません。',
  },
  omitted_pagePictures: {
    en: '⚠ Not read: the pictures on {count|page|pages} {numbers}',
    ja: '⚠ 画像を読んでいないページ: {numbers}',
  },
  omitted_slidePictures: {
    en: '⚠ Not read: the pictures on {count|slide|slides} {numbers}',
    ja: '⚠ 画像を読んでいないスライド: {numbers}',
  },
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
} satisfies Record<string, Phrase>;

export type PhraseName = keyof typeof phrases;

export function say(locale: Locale, name: PhraseName, values?: Values): string {
  return fill(phrases[name], locale, values);
}
