import { readFileSync } from 'node:fs';
import sharp from 'sharp';
import { afterEach, expect, it, vi } from 'vitest';
import { RECOGNITION_MS } from '../../../src/sources/readers/image/recognize.ts';
import { extractPdf } from '../../../src/sources/readers/pdf/pdf.ts';
import { MAX_SCANNED_PAGES } from '../../../src/sources/readers/pdf/scans.ts';
import { column, pdf } from '../../support/pdf.ts';

vi.setConfig({ testTimeout: 120_000 });
afterEach(() => vi.useRealTimers());

const scan = (name: string) => ({
  jpeg: readFileSync(new URL(`../image/fixtures/${name}.jpg`, import.meta.url)),
});
const typed = column(['The board met in March.']);
const pagesOf = ({ passages }: { passages: { place?: object }[] }) => passages.map(({ place }) => place);

it('reads the scanned pages among typed ones', async () => {
  const extracted = await extractPdf(readFileSync(new URL('fixtures/partly-scanned.pdf', import.meta.url)));
  expect(extracted).toMatchObject({ recognized: true, omitted: [] });
  expect(pagesOf(extracted)).toEqual([{ page: 1 }, { page: 2 }, { page: 3 }]);
  expect(extracted.passages[2]?.text).toContain('The county has offered to pay a third of the cost');
});

it("reads a scan under a scanner's stamp", async () => {
  const { passages } = await extractPdf(
    pdf([[scan('page'), scan('page'), { text: 'Scanned with QuayScan', x: 400, y: 20 }]]),
  );
  expect(passages[0]?.text).toContain('420,000 pounds');
});

it("takes a scanner's own text layer, and says that it was recognized", async () => {
  const layer = { text: 'What the scanner read.', x: 72, y: 780, style: '3 Tr' };
  expect(await extractPdf(pdf([[scan('page'), layer]]))).toMatchObject({
    passages: [{ text: layer.text }],
    recognized: true,
  });
});

it('lists blurred, damaged and pictorial pages as unread, but not blank ones', async () => {
  const paper = sharp({ create: { width: 60, height: 80, channels: 3, background: '#f4f4f0' } });
  const blank = { jpeg: await paper.jpeg().toBuffer() };
  const damaged = { jpeg: scan('page').jpeg.fill(0, 0, 4) };
  const extracted = await extractPdf(
    pdf([typed, [], [scan('blurred')], [blank], [damaged], [scan('scenery')]]),
  );
  expect(extracted.omitted).toEqual([{ what: 'pages', pages: [3, 5, 6] }]);
  expect(extracted.recognized).toBeUndefined();
});

it('refuses a scan with no legible page', async () => {
  await expect(extractPdf(pdf([[scan('blurred')]]))).rejects.toMatchObject({ code: 'scanned_pdf' });
});

it('lists the pages past its limit as unread', async () => {
  // Damaged pages count toward the limit, and take no time.
  const damaged = [{ jpeg: scan('page').jpeg.fill(0, 0, 4) }];
  const pages = [...Array(MAX_SCANNED_PAGES - 1).fill(damaged), [scan('page')], [scan('page')]];
  const extracted = await extractPdf(pdf(pages));
  expect(pagesOf(extracted)).toEqual([{ page: MAX_SCANNED_PAGES }]);
  expect(extracted.omitted).toEqual([
    { what: 'pages', pages: expect.arrayContaining([MAX_SCANNED_PAGES + 1]) },
  ]);
});

it('lists the pages that there was no time for, instead of failing', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const reading = extractPdf(pdf([typed, [scan('page')], [scan('page')]]));
  vi.setSystemTime(Date.now() + RECOGNITION_MS);
  expect((await reading).omitted).toEqual([{ what: 'pages', pages: [2, 3] }]);
});

it('blames the time, and not the scan, when there was none for any page', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const reading = extractPdf(pdf([[scan('page')]]));
  vi.setSystemTime(Date.now() + RECOGNITION_MS);
  await expect(reading).rejects.toMatchObject({ code: 'too_slow' });
});
