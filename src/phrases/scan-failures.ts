import type { FailurePhrase } from './phrase.ts';

export const scanFailures = {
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
  too_many_pixels: {
    en: 'This picture is {width} × {height} pixels, and my limit is {megapixels} megapixels. Share a smaller copy.',
    ja: '画像のサイズ（{width} × {height} ピクセル）が上限の {megapixels} メガピクセルを超えています。縮小して共有してください。',
  },
} as const satisfies Record<string, FailurePhrase>;
