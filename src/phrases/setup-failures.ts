import type { FailurePhrase } from './phrase.ts';

export const setupFailures = {
  bad_setting: {
    en: 'A setting is wrong: {problem}.',
    ja: '設定に誤りがあります: {problem}',
  },
  missing_setting: {
    en: 'Slack is not fully set up. Set {names}.',
    ja: 'Slack の設定が足りません。次を設定してください: {names}',
  },
  checks_failed: { en: 'These checks failed: {names}.', ja: '次の確認に失敗しました: {names}' },
  trial_refused: {
    en: '{problem}\n  The server said: {complaint}',
    ja: '{problem}\n  サーバーの応答: {complaint}',
  },
  trial_unusable: {
    en: 'The model answers, but wrote no usable summary. {advice}',
    ja: 'モデルは応答しますが、使える要約を書けませんでした。{advice}',
  },
  slack_refused: {
    en: 'Slack refused {name} ({reason}). Copy it again from the app’s settings page.',
    ja: 'Slack が {name} を受け付けませんでした ({reason})。アプリの設定ページからコピーし直してください。',
  },
  slack_unreachable: {
    en: 'Slack could not be reached. Check the network, HTTPS_PROXY if it needs a proxy, and SLACK_API_URL if it is set.',
    ja: 'Slack に接続できません。ネットワーク、プロキシが必要な場合は HTTPS_PROXY、設定している場合は SLACK_API_URL を確認してください。',
  },
  proxy_refused: {
    en: 'The network’s proxy didn’t connect me to {host} (HTTP {status}). Paste the text, or ask whoever runs this app.',
    ja: 'ネットワークのプロキシが {host} への接続に応じませんでした (HTTP {status})。本文を貼り付けるか、アプリの管理者に問い合わせてください。',
    retry: true,
  },
  database_unavailable: {
    en: 'The database could not be opened ({reason}). Check {name}.',
    ja: 'データベースを開けません ({reason})。{name} を確認してください。',
  },
  database_forbidden: {
    en: 'The role in DATABASE_URL may not create or change cod’s tables ({reason}). Give it a schema of its own: CREATE SCHEMA AUTHORIZATION, then the role’s name.',
    ja: 'DATABASE_URL のロールには cod のテーブルを作成・変更する権限がありません ({reason})。CREATE SCHEMA AUTHORIZATION に続けてロール名を指定し、専用のスキーマを用意してください。',
  },
  database_unwritable: {
    en: 'The database opens, but a request can’t be stored in it ({reason}).',
    ja: 'データベースは開けますが、リクエストを保存できません ({reason})。',
  },
  queue_unavailable: {
    en: 'The queue could not be opened ({reason}). The role in DATABASE_URL must own the schema bullmq, which holds nothing that lasts and may be dropped while cod is stopped.',
    ja: 'キューを開けません ({reason})。DATABASE_URL のロールがスキーマ bullmq を所有している必要があります。このスキーマに残すべきデータはなく、cod の停止中なら削除できます。',
  },
  port_unavailable: {
    en: 'Port {port} can’t be used ({reason}). Set PORT to another one.',
    ja: 'ポート {port} は使えません ({reason})。PORT に別の番号を設定してください。',
  },
} as const satisfies Record<string, FailurePhrase>;
