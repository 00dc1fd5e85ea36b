import type { FailurePhrase } from './phrase.ts';

export const evaluationFailures = {
  eval_bad_lines: {
    en: '{path} has {count} bad {count|line|lines}. Each line must be one JSON object; fix or remove these:\n{problems}',
    ja: '{path} に不正な行が{count}行あります。1行に JSON オブジェクトを1つずつ書いてください。次の行を修正するか削除してください。\n{problems}',
  },
  eval_not_utf8: {
    en: '{path} is not UTF-8 (line {line}). Save it as UTF-8.',
    ja: '{path} は UTF-8 ではありません（{line}行目）。UTF-8 で保存し直してください。',
  },
  eval_unreadable: {
    en: '{path} could not be read ({reason}). Name a JSON Lines file.',
    ja: '{path} を読み込めません（{reason}）。JSON Lines ファイルを指定してください。',
  },
  eval_unwritable: {
    en: '{path} could not be written ({reason}). Check the path and its permissions.',
    ja: '{path} に書き込めません（{reason}）。パスと権限を確認してください。',
  },
  eval_empty: {
    en: '{path} is empty. It should hold one JSON object a line.',
    ja: '{path} は空です。1行に JSON オブジェクトを1つずつ書いてください。',
  },
  eval_foreign_output: {
    en: '{path} holds something other than this command’s results (line {line}), so it was left as it is. Give --out another file.',
    ja: '{path} にはこのコマンドの結果以外の内容があるため（{line}行目）、変更しませんでした。--out に別のファイルを指定してください。',
  },
  eval_other_settings: {
    en: '{path} was written with another command, model, prompt or options, and the results would not be comparable. Resume with the same ones, or give --out another file.',
    ja: '{path} は別のコマンド、モデル、プロンプトまたはオプションで作成されたため、結果を比較できません。同じ条件で再開するか、--out に別のファイルを指定してください。',
  },
  eval_input_changed: {
    en: 'Line {line} of {path} was made from another text with the id {id}. Delete that line to redo it, or give --out another file.',
    ja: '{path} の{line}行目は、同じ ID（{id}）の別の文章から作成されています。その行を削除してやり直すか、--out に別のファイルを指定してください。',
  },
  eval_some_failed: {
    en: '{count} of {total} {total|line|lines} failed. With --out, the same command tries only these again:\n{problems}',
    ja: '{total}行のうち{count}行が失敗しました。--out を指定していれば、同じコマンドで次の行だけを再試行できます。\n{problems}',
  },
  eval_needs_model: {
    en: '{feature} needs a model. Set OPENAI_API_KEY or OPENAI_BASE_URL.',
    ja: '{feature} にはモデルが必要です。OPENAI_API_KEY か OPENAI_BASE_URL を設定してください。',
  },
  eval_past_window: {
    en: 'The article does not fit the model’s window. Raise COD_CONTEXT_TOKENS if the model allows it.',
    ja: '記事がモデルのコンテキスト長に収まりません。モデルが対応していれば COD_CONTEXT_TOKENS を増やしてください。',
  },
  eval_no_rating: {
    en: 'The model did not give a rating from 1 to 5. Choose a more capable model as the judge.',
    ja: 'モデルが 1〜5 の評価を返しませんでした。より高性能なモデルを評価に使ってください。',
  },
  eval_no_votes: {
    en: '{path} has no votes. Give each chain the steps that people preferred, such as "votes": [2, 3, 3].',
    ja: '{path} に投票がありません。"votes": [2, 3, 3] のように、選ばれたステップを各行に書いてください。',
  },
  eval_no_stored_votes: {
    en: 'No votes were found in the database. People vote with “Best version” on a card; if they have, check COD_DATA_DIR, DATABASE_URL and --workspace.',
    ja: 'データベースに投票がありません。投票はカードのボタンから行えます。投票済みの場合は COD_DATA_DIR、DATABASE_URL、--workspace を確認してください。',
  },
  eval_votes_twice: {
    en: '--workspace chooses among stored votes. Give it or a file, not both.',
    ja: '--workspace は保存済みの投票を絞り込むオプションです。ファイルと同時には指定できません。',
  },
  eval_chart_name: {
    en: 'The chart is an SVG image. Give --chart a name that ends in .svg.',
    ja: 'グラフは SVG 形式です。--chart には .svg で終わるファイル名を指定してください。',
  },
  eval_no_examples: {
    en: 'No chain in {path} can serve as an example: each needs all five steps and, with --strict, must meet all three rules.',
    ja: '{path} には学習例にできるチェーンがありません。5つのステップがそろい、--strict の場合は3つのルールをすべて満たす必要があります。',
  },
} as const satisfies Record<string, FailurePhrase>;
