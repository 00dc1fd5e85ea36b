import type { Extracted } from './extracted.ts';
import { containerOf, type RawDocument } from './format.ts';
import { MAX_TEXT_BYTES } from './limits.ts';
import { sourceText, toPassages } from './passages.ts';
import { checkSize } from './size.ts';
import { textFormat } from './text-format.ts';

/** Hands a document to the reader for its format. Each reader loads on first use. */
export async function extract(document: RawDocument): Promise<Extracted> {
  switch (containerOf(document)) {
    case 'pdf':
      return (await import('./readers/pdf/pdf.ts')).extractPdf(document.bytes);
    case 'zip':
      return (await import('./readers/office/office.ts')).extractOffice(document.bytes);
    case 'text':
      return extractText(document);
  }
}

async function extractText(document: RawDocument): Promise<Extracted> {
  checkSize(document.bytes.length, MAX_TEXT_BYTES);
  const format = textFormat(document);
  const { checkDecoded, decode } = await import('./decode.ts');
  const text = decode(document, format === 'html');
  const extracted =
    format === 'html'
      ? (await import('./readers/html/page.ts')).extractPage(text)
      : { passages: toPassages(text.replace(/\r\n?/g, '\n')) };
  // For a page this comes after extraction, because a bad byte in its footer does no harm.
  checkDecoded(sourceText(extracted), document.bytes);
  return format === 'markdown'
    ? (await import('./readers/markdown/markdown.ts')).extractMarkdown(text)
    : extracted;
}
