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
    en: 'Slack could not be reached. Check the network, and SLACK_API_URL if it is set.',
    ja: 'Slack に接続できません。ネットワークと、設定している場合は SLACK_API_URL を確認してください。',
  },
  database_unavailable: {
    en: 'The database could not be opened ({reason}). Check {name}.',
    ja: 'データベースを開けません ({reason})。{name} を確認してください。',
  },
  port_unavailable: {
    en: 'Port {port} can’t be used ({reason}). Set PORT to another one.',
    ja: 'ポート {port} は使えません ({reason})。PORT に別の番号を設定してください。',
  },
} satisfies Record<string, FailurePhrase>;
