import type { FailurePhrase } from './phrase.ts';

const READS = {
  en: 'I read web pages, PDF, DOCX, PPTX, Markdown, plain text, email (EML), transcripts (VTT, SRT) and pictures of text (PNG, JPEG, WebP, GIF).',
  ja: '対応している形式は、ウェブページ、PDF、DOCX、PPTX、Markdown、テキスト、メール（EML）、文字起こし（VTT、SRT）、文字が写った画像（PNG、JPEG、WebP、GIF）です。',
};

const linkFailures = {
  bad_link: {
    en: 'I can only follow http and https links with no user name or password in them. Check the link, or paste the text.',
    ja: '開けるのは、ユーザー名やパスワードを含まない http または https のリンクだけです。リンクを確認するか、本文を貼り付けてください。',
  },
  private_address: {
    en: "{host} is a private address, so I didn't open it. Paste the text, or ask whoever runs this app to add the host to COD_ALLOW_HOSTS, which opens it to full members but not to guests.",
    ja: '{host} はプライベートアドレスのため開きませんでした。本文を貼り付けるか、アプリの管理者に COD_ALLOW_HOSTS への追加を依頼してください。追加してもゲストは利用できません。',
  },
  unknown_host: {
    en: "I couldn't find a site called {host}. Check the link's spelling.",
    ja: '{host} というサイトが見つかりませんでした。リンクに誤りがないか確認してください。',
    retry: true,
  },
  connection_failed: {
    en: 'The connection to {host} failed. Try again, or paste the text.',
    ja: '{host} との通信に失敗しました。再試行するか、本文を貼り付けてください。',
    retry: true,
  },
  bad_certificate: {
    en: "The security certificate of {host} isn't valid, so I didn't open the link. Paste the text instead.",
    ja: '{host} のセキュリティ証明書を確認できないため、リンクを開きませんでした。本文を貼り付けてください。',
  },
  download_timeout: {
    en: '{host} took too long to answer. Try again, or paste the text.',
    ja: '{host} からの応答が時間内に終わりませんでした。再試行するか、本文を貼り付けてください。',
    retry: true,
  },
  too_many_redirects: {
    en: '{host} keeps redirecting, perhaps to sign me in. Open the link yourself and paste the text.',
    ja: '{host} でリダイレクトが繰り返されました。ログインが必要なページかもしれません。本文を貼り付けてください。',
  },
  link_not_found: {
    en: '{host} says there is no such page (HTTP {status}). Check the link; if the page is private, paste the text.',
    ja: '{host} にそのページは見つかりませんでした（HTTP {status}）。リンクを確認してください。非公開のページの場合は、本文を貼り付けてください。',
  },
  link_refused: {
    en: '{host} refused to show me the page (HTTP {status}). It may need a sign-in or block bots. Paste the text instead.',
    ja: '{host} にアクセスを拒否されました（HTTP {status}）。ログインが必要か、ボットを制限している可能性があります。本文を貼り付けてください。',
  },
  private_google_file: {
    en: "This Google file isn't public, or no longer exists. Choose File > Download, and share the DOCX, PPTX or PDF, or paste the text.",
    ja: 'この Google のファイルは非公開か、削除されています。［ファイル］>［ダウンロード］で保存した DOCX、PPTX、PDF を共有するか、本文を貼り付けてください。',
  },
  private_github_file: {
    en: "GitHub didn't show me this file: the repository is private, or the file has moved. Choose Download raw file and share that, or paste the text.",
    ja: 'GitHub のファイルを開けませんでした。リポジトリが非公開か、ファイルが移動されています。［Download raw file］で保存したファイルを共有するか、本文を貼り付けてください。',
  },
  private_paper: {
    en: "This paper isn't public, or its site keeps bots out. Download the PDF and share that, or paste the text.",
    ja: 'この論文は非公開か、サイトがボットのアクセスを制限しています。PDF をダウンロードして共有するか、本文を貼り付けてください。',
  },
  site_unavailable: {
    en: '{host} is busy or down (HTTP {status}). Try again in a while, or paste the text.',
    ja: '{host} は混雑しているか、停止しています（HTTP {status}）。しばらくしてから再試行するか、本文を貼り付けてください。',
    retry: true,
  },
  picture_without_text: {
    en: 'I found no text in this picture. I can read sharp screenshots and photos of pages, but not describe what a picture shows.',
    ja: 'この画像には文字が見つかりませんでした。鮮明なスクリーンショットや書類の写真は読めますが、写っているものの説明はできません。',
  },
  picture_unclear: {
    en: "I couldn't make out this picture's text well enough to trust it. I read printed English and Japanese. Share a sharper, upright picture, or paste the text.",
    ja: 'この画像の文字を正確に読み取れませんでした。読めるのは英語と日本語の活字です。より鮮明で向きの正しい画像を共有するか、本文を貼り付けてください。',
  },
  picture_unreadable: {
    en: "I couldn't open this picture. Save it as a PNG or JPEG and share it again.",
    ja: 'この画像を開けませんでした。PNG か JPEG で保存し直して、もう一度共有してください。',
  },
  scanned_pdf: {
    en: "This PDF is a scan, and I couldn't make out its text well enough to trust it. I read printed English and Japanese. Share a sharper, upright scan, or paste the text.",
    ja: 'この PDF はスキャンした画像で、文字を正確に読み取れませんでした。読めるのは英語と日本語の活字です。より鮮明で向きの正しいスキャンを共有するか、本文を貼り付けてください。',
  },
  only_pictures: {
    en: "This file has only pictures, which I can't read in Word or PowerPoint. Export it as PDF and share that.",
    ja: 'このファイルには画像しかなく、Word や PowerPoint 内の画像は読めません。PDF に書き出して共有してください。',
  },
  too_many_pixels: {
    en: 'This picture is {width} × {height} pixels, and my limit is {megapixels} megapixels. Share a smaller copy.',
    ja: '画像のサイズ（{width} × {height} ピクセル）が上限の {megapixels} メガピクセルを超えています。縮小して共有してください。',
  },
} as const satisfies Record<string, FailurePhrase>;

function wall(en: string, ja: string): FailurePhrase {
  return {
    en: `I couldn't read the article: ${en}. Open it yourself and paste the text.`,
    ja: `${ja}ため、記事を読めませんでした。ブラウザで開いて、本文を貼り付けてください。`,
  };
}

const wallFailures = {
  wall_consent: wall(
    'the page shows only a cookie or consent notice',
    'Cookie などへの同意画面しか表示されない',
  ),
  wall_sign_in: wall('the page asks me to sign in', 'ログインが必要なページの'),
  wall_paywall: wall('it is for subscribers, and only a teaser is shown', '会員限定で冒頭しか表示されない'),
  wall_challenge: wall('the site checks for bots', 'サイトがボットのアクセスを制限している'),
  wall_script: wall('the page shows nothing without JavaScript', 'JavaScript がないと表示されないページの'),
};

function unsupported(en: string, ja: string): FailurePhrase {
  return { en: `${en} ${READS.en}`, ja: `${ja}${READS.ja}` };
}

const formatFailures = {
  unsupported_type: unsupported("I can't read this kind of file.", 'この形式のファイルは読めません。'),
  unsupported_image: unsupported(
    "I can't open this kind of image, so save it as PNG or JPEG.",
    'この形式の画像は開けません。PNG か JPEG で保存し直してください。',
  ),
  unsupported_media: unsupported(
    "I can't watch video or listen to audio, but you can paste a transcript.",
    '動画や音声は要約できません。文字起こしがあれば貼り付けてください。',
  ),
  unsupported_archive: unsupported(
    "I don't open archives, so unpack it and share the document itself.",
    '圧縮ファイルは開けません。展開して、中の文書を共有してください。',
  ),
  unsupported_spreadsheet: unsupported("I can't summarize spreadsheets.", '表計算ファイルは要約できません。'),
  unsupported_outlook: unsupported(
    "I can't read Outlook's MSG files, so save the message as EML or PDF.",
    'Outlook の MSG ファイルは読めません。EML か PDF で保存し直してください。',
  ),
  unsupported_office: unsupported(
    'This document is in an older or different office format, so save it as DOCX, PPTX or PDF.',
    '古い形式または未対応の形式の文書です。DOCX、PPTX、PDF のいずれかで保存し直してください。',
  ),
} as const satisfies Record<string, FailurePhrase>;

const documentFailures = {
  no_text: {
    en: 'I found no text in this. Check that it is the right link or file, or paste the text.',
    ja: 'テキストが見つかりませんでした。リンクやファイルが正しいか確認するか、本文を貼り付けてください。',
  },
  unknown_encoding: {
    en: "I couldn't tell this text's character encoding. Save it as UTF-8, or paste the text.",
    ja: '文字コードを判別できませんでした。UTF-8 で保存し直すか、本文を貼り付けてください。',
  },
  damaged_document: {
    en: "This file is damaged or incomplete, so I couldn't open it. Save or download it again.",
    ja: 'ファイルが破損しているか不完全なため、開けませんでした。保存またはダウンロードをやり直してください。',
  },
  password_protected: {
    en: 'This file needs a password. Share a copy without one, or paste the text.',
    ja: 'このファイルはパスワードで保護されています。パスワードのないコピーを共有するか、本文を貼り付けてください。',
  },
  too_large: {
    en: 'This is over my limit of {megabytes} MB. Share a smaller file, or paste the part that matters.',
    ja: 'サイズが上限の {megabytes} MB を超えています。小さいファイルにするか、必要な部分を貼り付けてください。',
  },
  too_many_pages: {
    en: 'This has {pages} pages, and my limit is {limit}. Share the part that matters.',
    ja: 'ページ数（{pages}）が上限の {limit} ページを超えています。必要な部分だけを共有してください。',
  },
  too_many_elements: {
    en: 'This document has more than {limit} cells, lines and other elements, which is past my limit. Paste the part that matters instead.',
    ja: '文書のセルや行などの要素が上限の {limit} 個を超えています。必要な部分を貼り付けてください。',
  },
  too_many_lines: {
    en: 'This has more than {limit} lines, which is my limit. Share the part that matters.',
    ja: '行数が上限の {limit} 行を超えています。必要な部分だけを共有してください。',
  },
  too_deep: {
    en: "This document's markup is nested more than {limit} levels deep, which is past my limit. Paste the text instead.",
    ja: '文書の入れ子が上限の {limit} 階層を超えています。本文を貼り付けてください。',
  },
  file_not_found: {
    en: 'There is no file at {path}. Check the path; a link needs to start with https://.',
    ja: '{path} というファイルは見つかりません。パスを確認してください。リンクの場合は https:// から入力してください。',
  },
  file_is_folder: {
    en: '{path} is a folder. Name one file in it.',
    ja: '{path} はフォルダです。中のファイルを 1 つ指定してください。',
  },
  file_unreadable: {
    en: "I couldn't open {path}. Check its permissions.",
    ja: '{path} を開けませんでした。アクセス権を確認してください。',
  },
} as const satisfies Record<string, FailurePhrase>;

export const sourceFailures = { ...linkFailures, ...wallFailures, ...formatFailures, ...documentFailures };
