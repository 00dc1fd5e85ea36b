import type { FailureCode } from '../../phrases/failures.ts';
import type { Extracted } from '../extracted.ts';
import { MAX_TEXT_BYTES } from '../limits.ts';
import { sourceText } from '../passages.ts';
import { checkSize } from '../size.ts';
import { readPlain } from './plain.ts';

/** Bytes, with whatever their sender said about them. */
export interface RawDocument {
  bytes: Uint8Array;
  name?: string;
  contentType?: string;
}

/** How a format is recognized, surest sign first. `signature` and `looks` see the first bytes as Latin-1. */
interface Signs {
  /** Proves the format, whatever the document is called. */
  signature?: RegExp;
  type?: RegExp;
  extension?: RegExp;
  /** A hint, for a document that no other sign has placed. */
  looks?: RegExp;
}

/** A format's code is imported inside `read`, so that it loads on first use. */
export type Reader = Signs & ({ read(document: RawDocument): Promise<Extracted> } | { refusal: FailureCode });

function fromText(
  extract: (text: string) => Promise<Extracted>,
  syntax?: 'html',
): (document: RawDocument) => Promise<Extracted> {
  return async (document) => {
    checkSize(document.bytes.length, MAX_TEXT_BYTES);
    const { checkDecoded, decode } = await import('./decode.ts');
    const extracted = await extract(decode(document, syntax === 'html'));
    checkDecoded(sourceText(extracted), document.bytes);
    return extracted;
  };
}

const pdf: Reader = {
  signature: /^\s*%PDF-/,
  extension: /^\.pdf$/,
  read: async ({ bytes }) => (await import('./pdf/pdf.ts')).extractPdf(bytes),
};

const office: Reader = {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: a zip starts with them.
  signature: /^(?:PK\x03\x04|PK\x05\x06|\xd0\xcf\x11\xe0)/,
  extension: /^\.(?:docx|pptx)$/,
  read: async ({ bytes }) => (await import('./office/office.ts')).extractOffice(bytes),
};

const image: Reader = {
  signature: /^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP)/s,
  type: /^image\/(?:png|jpe?g|gif|webp)/,
  extension: /^\.(?:png|jpe?g|gif|webp)$/,
  read: async ({ bytes }) => (await import('./image/image.ts')).extractImage(bytes),
};

const transcript: Reader = {
  signature: /^\s*(?:WEBVTT(?:[\r\n]|[ \t].*[\r\n][\s\S]*-->)|\d+[ \t]*[\r\n]+[\d:]{5,8}[,.]\d+ *-->)/,
  type: /^(?:text\/(?:vtt|srt)|application\/x-subrip)/,
  extension: /^\.(?:vtt|srt)$/,
  read: fromText(async (text) => (await import('./transcript/transcript.ts')).extractTranscript(text)),
};

const email: Reader = {
  // A memo may open with From, To and Date as well. Only a mail program writes these.
  signature:
    /^\s*(?:From \S.*\r?\n)?(?:[\w-]+:.*\r?\n(?:[ \t].*\r?\n)*)*?(?:received: (?:from|by) |(?:return-path|delivered-to|message-id|mime-version|dkim-signature|arc-seal|authentication-results):|date: \w{3}, +\d+ \w{3} \d{4} [\d:]+ [+-]\d{4})/i,
  type: /^message\/rfc822/,
  extension: /^\.eml$/,
  read: async ({ bytes }) => (await import('./email/email.ts')).extractEmail(bytes),
};

const canvas: Reader = {
  signature: /^\s*<div class=["']quip-canvas-content/,
  type: /^application\/vnd\.slack-docs/,
  read: fromText(async (html) => (await import('./html/fragment.ts')).extractFragment(html)),
};

const page: Reader = {
  signature: /^[^<\w]*(?:<[?!][^<>]*>\s*)*<(?:!doctype html|(?:html|head)[\s>])/i,
  type: /html/,
  extension: /^\.x?html?$/,
  looks: /^[^<\w]*<(?:!--|(?:body|title|meta|p|div|h1|article|main|section|script|style|link|table)[\s>])/i,
  read: fromText(async (html) => (await import('./html/page.ts')).extractPage(html), 'html'),
};

const markdown: Reader = {
  type: /markdown/,
  extension: /^\.(?:md|mdx|markdown)$/,
  looks: /^(?:#{1,6} \S|```)|\]\(https?:/m,
  read: fromText(async (text) => (await import('./markdown/markdown.ts')).extractMarkdown(text)),
};

const refused: Reader[] = [
  {
    signature: /^(?:II\*\0|MM\0\*|\0.{3}ftyp(?:hei|avi|mif))/s,
    type: /^image\//,
    extension: /^\.(?:avif|svg|heic|tiff?|bmp)$/,
    refusal: 'unsupported_image',
  },
  {
    signature: /^(?:\0.{3}ftyp|RIFF.{4}(?:WAVE|AVI )|.E\xdf\xa3|OggS\0|fLaC|ID3.\0)/s,
    type: /^(?:video|audio)\//,
    extension: /^\.(?:mp[34]|m4[av]|mov|webm|mkv|avi|wav)$/,
    refusal: 'unsupported_media',
  },
  {
    signature:
      /^(?:\p{Cc}\x8b|7z\xbc\xaf|Rar!\p{Cc}|BZh\d1AY|\xfd7zXZ|\(\xb5\/\xfd|.{257}ustar(?:\0| {2}\0))/su,
    refusal: 'unsupported_archive',
  },
  {
    type: /^text\/(?:csv|tab-separated-values)/,
    extension: /^\.(?:csv|tsv|xls[xmb]?|ods)$/,
    refusal: 'unsupported_spreadsheet',
  },
  { signature: /^\{\\rtf/, refusal: 'unsupported_office' },
  { extension: /^\.(?:xml|rss|atom)$/, looks: /^[^<\w]*<(?:\?xml|svg)/, refusal: 'unsupported_type' },
];

/** Any other extension means plain text, so that a script's `# comment` isn't taken for a heading. */
export const plainText: Reader = {
  extension: /^\.[a-z]/,
  read: fromText(async (text) => readPlain(text)),
};

/** Among readers that show the same kind of sign, the first wins. */
export const readers: Reader[] = [
  pdf,
  office,
  image,
  transcript,
  email,
  canvas,
  markdown,
  page,
  ...refused,
  plainText,
];
