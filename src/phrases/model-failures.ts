import type { FailurePhrase } from './phrase.ts';

export const modelFailures = {
  model_unreachable: {
    en: 'I could not reach the model. Try again in a moment. If this keeps happening, ask an admin to check the model server and OPENAI_BASE_URL.',
    ja: 'モデルに接続できませんでした。少し待ってから再試行してください。続く場合は、モデルのサーバーと OPENAI_BASE_URL の確認を管理者に依頼してください。',
    retry: true,
  },
  model_unavailable: {
    en: 'The model’s server reported an error. Try again in a moment.',
    ja: 'モデルのサーバーでエラーが発生しました。少し待ってから再試行してください。',
    retry: true,
  },
  model_stalled: {
    en: 'The model stopped responding. Try again in a moment.',
    ja: 'モデルからの応答が止まりました。少し待ってから再試行してください。',
    retry: true,
  },
  model_timeout: {
    en: 'The model took too long to finish. Try again. If this keeps happening, ask an admin to raise COD_MODEL_TIMEOUT or choose a faster model.',
    ja: 'モデルの応答が制限時間内に終わりませんでした。再試行してください。続く場合は、COD_MODEL_TIMEOUT を増やすか、より速いモデルに変更するよう管理者に依頼してください。',
    retry: true,
  },
  model_interrupted: {
    en: 'The model’s reply was cut off. Try again.',
    ja: 'モデルの応答が途中で切れました。再試行してください。',
    retry: true,
  },
  model_rate_limited: {
    en: 'The model is at its rate limit. Try again in a minute or two.',
    ja: 'モデルのレート制限に達しました。1〜2分待ってから再試行してください。',
    retry: true,
  },
  model_quota: {
    en: 'The model account is out of credit or over its spending quota. Ask an admin to check its billing.',
    ja: 'モデルのアカウントの残高が不足しているか、利用上限に達しています。請求設定の確認を管理者に依頼してください。',
  },
  model_key: {
    en: 'The model’s server did not accept the API key. Ask an admin to check OPENAI_API_KEY and its permissions.',
    ja: 'モデルのサーバーが API キーを受け付けませんでした。OPENAI_API_KEY とその権限の確認を管理者に依頼してください。',
  },
  model_unknown: {
    en: 'The server does not offer the model “{model}”. Ask an admin to check COD_MODEL and OPENAI_BASE_URL.',
    ja: 'モデル「{model}」がサーバーに見つかりません。COD_MODEL と OPENAI_BASE_URL の確認を管理者に依頼してください。',
  },
  model_rejected: {
    en: 'The model’s server rejected the request (HTTP {status}). Ask an admin to run cod doctor.',
    ja: 'モデルのサーバーがリクエストを拒否しました（HTTP {status}）。cod doctor の実行を管理者に依頼してください。',
  },
  model_context: {
    en: 'The model could not take in the whole text. Send a shorter one, or ask an admin to set COD_CONTEXT_TOKENS to the model’s real context window.',
    ja: 'モデルが文章全体を読み込めませんでした。短い文章を送るか、COD_CONTEXT_TOKENS をモデルの実際のコンテキスト長に合わせるよう管理者に依頼してください。',
  },
  model_window_small: {
    en: 'The model’s context window is too small for summaries of this length. Ask for fewer words, or ask an admin to raise COD_CONTEXT_TOKENS.',
    ja: 'この長さの要約を書くには、モデルのコンテキスト長が足りません。語数を減らすか、COD_CONTEXT_TOKENS を増やすよう管理者に依頼してください。',
  },
  model_refused: {
    en: 'The model declined to summarize this. Try again, or try another source.',
    ja: 'モデルがこの内容の要約を断りました。再試行するか、別の文章でお試しください。',
    retry: true,
  },
  model_filtered: {
    en: 'The model provider’s content filter blocked this. Try another source.',
    ja: 'モデル提供元のコンテンツフィルターにブロックされました。別の文章でお試しください。',
  },
  model_length: {
    en: 'The model reached its output limit before it finished a summary. Try again. If this keeps happening, ask an admin to choose another model.',
    ja: '要約を書き終える前に、モデルの出力が上限に達しました。再試行してください。続く場合は、モデルの変更を管理者に依頼してください。',
    retry: true,
  },
  model_malformed: {
    en: 'The model’s reply held no usable summary. Try again. If this keeps happening, ask an admin to choose a more capable model.',
    ja: 'モデルの応答に、使える要約がありませんでした。再試行してください。続く場合は、より高性能なモデルへの変更を管理者に依頼してください。',
    retry: true,
  },
  model_source_too_long: {
    en: 'This is too long to summarize: it would take more than {calls} model calls. Send a part of it.',
    ja: '長すぎて要約できません。モデルの呼び出しが上限の{calls}回を超えます。一部を抜き出して送ってください。',
  },
} as const satisfies Record<string, FailurePhrase>;
