import type { PDFDocumentProxy } from 'pdfjs-dist';
import { Failure } from '../../../failure.ts';
import { withinMemory } from '../../../workers/serve.ts';
import type { Extracted } from '../../extracted.ts';
import { MAX_SOURCE_WORDS } from '../../limits.ts';
import { checkPages, checkWords } from '../../size.ts';
import type { Omission } from '../../source.ts';
import { isPoorTitle } from '../../title.ts';
import { bodySize, type Line, wordsIn } from '../print/line.ts';
import { reflow } from '../print/reflow.ts';
import { readFields } from './form.ts';
import { withPdf } from './open.ts';
import { needsRecognition, type Page, readPage } from './page.ts';
import { dropCitations, isPaper } from './paper.ts';
import { dropRunningLines } from './running-lines.ts';
import { tracePage } from './trace.ts';

/** Reading a page's text takes little memory, unless a few kilobytes inflate to gigabytes. */
const TEXT_MEMORY_MB = 400;

/** Dots leading to a page number, as in a table of contents. */
const CONTENTS_ENTRY = /(?:\. ?){8}\d{1,4}$/;
const MOST_WORDS_ON_A_SLIDE = 150;
/** In points. A picture beside a title of this size, on the first of several pages, is decoration. */
const COVER_TYPE = 24;

export async function extractPdf(bytes: Uint8Array): Promise<Extracted> {
  const started = Date.now();
  const { pages, title } = await withinMemory(TEXT_MEMORY_MB, () => withPdf(bytes, 0, readText));
  if (pages.some(needsRecognition)) await (await import('./scans.ts')).recognizePages(bytes, pages, started);

  const printed = pages.map((page) => (page.unread ? [] : page.lines));
  if (!printed.flat().some(({ text }) => /\p{L}/u.test(text) || text.length > 4))
    throw new Failure(pages.some(({ unread }) => unread) ? 'scanned_pdf' : 'no_text');

  const kind = areSlides(pages) ? 'slides' : isPaper(printed) ? 'paper' : 'document';
  const body = dropCitations(dropRunningLines(printed, kind === 'slides')).map((lines) =>
    lines.filter(({ text }) => !CONTENTS_ENTRY.test(text.slice(-30))),
  );
  return {
    title: title ?? printedTitle(printed[0] ?? []),
    kind,
    passages: reflow(body, { acrossPages: kind !== 'slides' }),
    omitted: omissionsIn(pages),
    recognized: pages.some(({ recognized }) => recognized) || undefined,
  };
}

async function readText(pdf: PDFDocumentProxy): Promise<{ pages: Page[]; title?: string }> {
  checkPages(pdf.numPages);
  const info = (await pdf.getMetadata()).info as { Title?: unknown; IsAcroFormPresent?: boolean };
  const layers = await pdf.getOptionalContentConfig();
  const pages: Page[] = [];
  let words = 0;
  for (let number = 1; number <= pdf.numPages; number++) {
    const source = await pdf.getPage(number);
    const fields = info.IsAcroFormPresent ? await readFields(source) : undefined;
    const page = readPage(await tracePage(source, layers, fields?.ids), fields?.values);
    source.cleanup();
    pages.push(page);
    words += wordsIn(page.lines);
    // The refusal gives the whole document's length, as the pages so far suggest it.
    if (words > MAX_SOURCE_WORDS) checkWords(Math.ceil((words * pdf.numPages) / number));
  }
  const title = typeof info.Title === 'string' ? info.Title.trim() : '';
  return { pages, title: title && !isPoorTitle(title) ? title : undefined };
}

function omissionsIn(pages: Page[]): Omission[] {
  const numbersOf = (test: (page: Page) => unknown): number[] =>
    pages.flatMap((page, index) => (test(page) ? index + 1 : []));
  const isCover = (page: Page): boolean =>
    page === pages[0] && pages.length > 1 && page.lines.some(({ size }) => size >= COVER_TYPE);
  const omissions = [
    { what: 'pages' as const, pages: numbersOf(({ unread }) => unread) },
    {
      what: 'pictures' as const,
      pages: numbersOf((page) => page.pictured && !page.unread && !isCover(page)),
    },
  ];
  return omissions.filter((omission) => omission.pages.length > 0);
}

function areSlides(pages: Page[]): boolean {
  const slides = pages.filter((page) => page.isLandscape && wordsIn(page.lines) <= MOST_WORDS_ON_A_SLIDE);
  return pages.length > 1 && slides.length > pages.length * 0.7;
}

/** The largest type on the first page, if it is clearly larger than the rest. */
function printedTitle(lines: Line[]): string | undefined {
  const largest = lines.reduce((size, line) => Math.max(size, line.size), 0);
  if (largest < bodySize(lines) * 1.25) return undefined;
  const title = reflow([lines.filter((line) => line.size === largest).slice(0, 3)])
    .map(({ text }) => text)
    .join(' ');
  return title.length > 3 ? title : undefined;
}
