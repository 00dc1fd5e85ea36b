import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { getDocument, type PDFDocumentProxy, VerbosityLevel } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { Failure } from '../../../failure.ts';
import type { Extracted } from '../../extracted.ts';
import { checkPages } from '../../size.ts';
import { commonest, type Line } from '../print/line.ts';
import { reflow } from '../print/reflow.ts';
import { linesOf } from './lines.ts';
import { dropRunningLines } from './running-lines.ts';

const PDFJS = dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json'));

/** What programs write when the author gave no title. */
const NO_TITLE = /^(?:untitled|無題|microsoft |powerpoint |about:|slide 1|スライド 1)|\.[a-z]{3,4}$/i;
/** Dots leading to a page number, as in a table of contents. */
const CONTENTS_ENTRY = /(?:\. ?){8}\d{1,4}$/;
const MIN_SHARE_WITH_TEXT = 0.2;

export async function extractPdf(bytes: Uint8Array): Promise<Extracted> {
  const loading = getDocument({
    // pdf.js takes the buffer over, and refuses a Node Buffer.
    data: new Uint8Array(bytes),
    // Without the character maps, most Japanese PDFs give no text and no error.
    cMapUrl: `${PDFJS}/cmaps/`,
    cMapPacked: true,
    standardFontDataUrl: `${PDFJS}/standard_fonts/`,
    isEvalSupported: false,
    verbosity: VerbosityLevel.ERRORS,
  });
  try {
    const pdf = await loading.promise;
    const pages = await readPages(pdf);
    if (pages.filter(hasText).length <= pages.length * MIN_SHARE_WITH_TEXT) throw new Failure('scanned_pdf');
    const title = (await declaredTitle(pdf)) ?? printedTitle(pages[0] ?? []);
    const body = dropRunningLines(pages).map((lines) =>
      lines.filter(({ text }) => !CONTENTS_ENTRY.test(text.slice(-30))),
    );
    return { title, passages: reflow(body) };
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw new Failure(
      (error as Error).name === 'PasswordException' ? 'password_protected' : 'damaged_document',
    );
  } finally {
    await loading.destroy();
  }
}

async function readPages(pdf: PDFDocumentProxy): Promise<Line[][]> {
  checkPages(pdf.numPages);
  const pages: Line[][] = [];
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await pdf.getPage(number);
    const { items } = await page.getTextContent();
    pages.push(linesOf(items.filter((item) => 'str' in item)));
    page.cleanup();
  }
  return pages;
}

/** A scanner may stamp page numbers, and a font with no character map gives codes that aren't letters. */
function hasText(lines: Line[]): boolean {
  const text = lines.map((line) => line.text).join('');
  const letters = text.match(/\p{L}/gu)?.length ?? 0;
  return letters > 4 && letters > (text.match(/[\p{Cc}\p{Co}]/gu)?.length ?? 0) * 2;
}

async function declaredTitle(pdf: PDFDocumentProxy): Promise<string | undefined> {
  const { Title: title } = (await pdf.getMetadata()).info as { Title?: unknown };
  return typeof title === 'string' && title.trim() && !NO_TITLE.test(title) ? title : undefined;
}

/** The largest type on the first page, if it is clearly larger than the rest. */
function printedTitle(lines: Line[]): string | undefined {
  const largest = lines.reduce((size, line) => Math.max(size, line.size), 0);
  if (largest < commonest(lines, (line) => line.size) * 1.25) return undefined;
  const title = reflow([lines.filter((line) => line.size === largest).slice(0, 3)])
    .map(({ text }) => text)
    .join(' ');
  return title.length > 3 ? title : undefined;
}
