import { readFileSync } from 'node:fs';
import sharp from 'sharp';
import { describe, expect, it, vi } from 'vitest';
import { readingCaveats } from '../../src/caveats.ts';
import { sourceText } from '../../src/sources/passages.ts';
import { extractOffice } from '../../src/sources/readers/office/office.ts';
import { extractPdf } from '../../src/sources/readers/pdf/pdf.ts';
import { omissionSchema } from '../../src/sources/source-schema.ts';
import { docx, pptx } from '../support/documents.ts';
import { column, pdf } from '../support/pdf.ts';

vi.setConfig({ testTimeout: 120_000 });

const LINE = 'The signed terms, as received from the supplier.';
const PROSE: string[] = Array(12).fill(LINE);
const ONLY_PICTURES = expect.objectContaining({ code: 'only_pictures' });

describe('a PDF', async () => {
  const picture = async (height: number) => {
    const plain = sharp({ create: { width: 595, height, channels: 3, background: '#dde' } });
    return { jpeg: await plain.jpeg().toBuffer() };
  };
  const [banner, figure, backdrop] = [await picture(60), await picture(200), await picture(842)];
  const first = column(['The board met in March.']);
  const title = { text: 'Annual report', x: 72, y: 400, size: 28 };

  it('names the page with a large picture and one line, and keeps the line', async () => {
    const extracted = await extractPdf(pdf([first, [figure, ...column([LINE], 72, 500)]]));
    expect(extracted.omitted).toEqual([{ what: 'pictures', pages: [2] }]);
    expect(sourceText(extracted)).toContain(LINE);
  });

  it('names the page where recognition found only the typed line', async () => {
    const extracted = await extractPdf(pdf([first, [await picture(700), ...column([LINE], 72, 40)]]));
    expect(extracted.omitted).toEqual([{ what: 'pictures', pages: [2] }]);
    expect(extracted.recognized).toBeUndefined();
  });

  it('recognizes a scan with a line typed on it', async () => {
    const scan = readFileSync(new URL('image/fixtures/page.jpg', import.meta.url));
    const jpeg = await sharp(scan)
      .resize(1240, 1754, { fit: 'contain', position: 'top', background: 'white' })
      .jpeg()
      .toBuffer();
    const extracted = await extractPdf(pdf([[{ jpeg }, ...column([LINE], 72, 150)]]));
    expect(extracted).toMatchObject({ omitted: [], recognized: true });
    expect(sourceText(extracted)).toContain('420,000 pounds');
  });

  it.each([
    ['a figure among prose', [[figure, ...column(PROSE, 72, 500)]]],
    ['a letterhead', [[banner, ...column([LINE])]]],
    ['a background under a heading', [first, [backdrop, title]]],
    ['a background under one line', [[backdrop, ...column([LINE])]]],
    ['a cover', [[figure, title], first]],
  ])('has no note for %s', async (_, pages) => {
    expect(await extractPdf(pdf(pages))).toMatchObject({ omitted: [], recognized: undefined });
  });
});

describe('a deck', () => {
  const frame = (y: number, width: number, height: number) =>
    `<p:spPr><a:xfrm><a:off x="0" y="${y}"/><a:ext cx="${width}" cy="${height}"/></a:xfrm></p:spPr>`;
  const picture = (y: number, width: number, height: number) =>
    `<p:pic><p:nvPicPr/><p:blipFill/>${frame(y, width, height)}</p:pic>`;
  const caption = `<p:sp><p:nvSpPr/>${frame(400, 800, 100)}<p:txBody><a:p><a:r><a:t>Thank you</a:t></a:r></a:p></p:txBody></p:sp>`;
  const screenshot = picture(0, 1000, 1000);

  it('names the slides that are a picture, with or without a title or notes', () => {
    const slides = [
      { title: 'Plan' },
      { title: '', xml: screenshot, notes: PROSE.join(' ') },
      { title: 'Terms', xml: picture(200, 800, 600) },
      { title: '', xml: screenshot, hidden: true },
      { title: '', xml: caption + screenshot },
    ];
    expect(extractOffice(pptx(slides)).omitted).toEqual([{ what: 'pictures', slides: [2, 3, 5] }]);
  });

  it.each([
    ['a logo', { title: 'Plan', xml: picture(800, 150, 150) }],
    ['a photo beside bullets', { title: 'Plan', body: PROSE.slice(0, 3), xml: picture(200, 500, 700) }],
    ['a background', { title: '', xml: screenshot + caption }],
    ['a picture beside the slide', { title: 'Plan', xml: picture(1200, 1000, 1000) }],
  ])('has no note for %s', (_, slide) => {
    expect(extractOffice(pptx([slide])).omitted).toEqual([]);
  });

  it('is refused when it has only pictures', () => {
    expect(() => extractOffice(pptx([{ title: '', xml: screenshot }]))).toThrow(ONLY_PICTURES);
  });
});

describe('a Word file', () => {
  const inRun = (xml: string) => ({ xml: `<w:p><w:r>${xml}</w:r></w:p>` });
  const picture = (width: number, height: number, tag = 'inline', attributes = '') =>
    inRun(
      `<w:drawing><wp:${tag} ${attributes}><wp:extent cx="${width * 12_700}" cy="${height * 12_700}"/>` +
        `<a:graphic><a:graphicData><pic:pic/></a:graphicData></a:graphic></wp:${tag}></w:drawing>`,
    );
  const legacy = inRun('<w:pict><v:shape style="width:6in;height:300pt"><v:imagedata/></v:shape></w:pict>');

  it.each([
    ['one sentence and two scans', [LINE, picture(430, 150), picture(430, 150)]],
    ['a page-sized scan after prose', [...PROSE, picture(430, 600)]],
    ['a picture in the older markup', [LINE, legacy]],
  ])('has a note for %s', (_, blocks) => {
    expect(extractOffice(docx(blocks)).omitted).toEqual([{ what: 'pictures' }]);
  });

  it.each([
    ['a logo', [picture(150, 60), LINE]],
    ['a figure among prose', [...PROSE, picture(430, 320)]],
    ['a background', [picture(595, 842, 'anchor', 'behindDoc="1"'), LINE]],
    ['a deleted scan', [LINE, { xml: `<w:del>${picture(430, 600).xml}</w:del>` }]],
  ])('has no note for %s', (_, blocks) => {
    expect(extractOffice(docx(blocks)).omitted).toEqual([]);
  });

  it('is refused when it has only pictures', () => {
    expect(() => extractOffice(docx([picture(430, 600)]))).toThrow(ONLY_PICTURES);
  });
});

it.each([
  [{ what: 'pages', pages: [2, 3] }, '⚠ Not read: pages 2–3'],
  [{ what: 'pictures', pages: [2] }, '⚠ Not read: the pictures on page 2'],
  [{ what: 'pictures', slides: [2, 5] }, '⚠ Not read: the pictures on slides 2, 5'],
  [{ what: 'pictures' }, '⚠ Not read: the pictures in this document'],
])('words the stored omission %j', (stored, line) => {
  expect(readingCaveats({ omitted: [omissionSchema.parse(stored)] }, 'en')).toEqual([line]);
});
