import type { Extracted } from './extracted.ts';
import { containerOf, type RawDocument } from './format.ts';
import { MAX_TEXT_BYTES } from './limits.ts';
import { checkSize } from './size.ts';
import { textFormat } from './text-format.ts';

/** Hands a document to the reader for its format. Each reader loads on first use. */
export async function extract(document: RawDocument): Promise<Extracted> {
  switch (containerOf(document)) {
    case 'pdf':
      return (await import('./pdf/pdf.ts')).extractPdf(document.bytes);
    case 'zip':
      return (await import('./office/office.ts')).extractOffice(document.bytes);
    case 'text':
      return extractText(document);
  }
}

async function extractText(document: RawDocument): Promise<Extracted> {
  checkSize(document.bytes.length, MAX_TEXT_BYTES);
  const format = textFormat(document);
  const { checkDecoded, decode } = await import('./decode.ts');
  const text = decode(document, format === 'html');
  const extracted = format === 'html' ? (await import('./html/page.ts')).extractPage(text) : { text };
  // For a page this comes after extraction, because a bad byte in its footer does no harm.
  checkDecoded(extracted.text, document.bytes);
  return format === 'markdown' ? (await import('./markdown.ts')).extractMarkdown(text) : extracted;
}
