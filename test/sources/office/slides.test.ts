import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { extractOffice } from '../../../src/sources/readers/office/office.ts';
import { pptx, relations } from '../../support/documents.ts';

const run = (text, look = '') => `<a:r><a:rPr ${look}/><a:t>${text}</a:t></a:r>`;
const frame = (x, y, width, height, more = '') =>
  `<a:xfrm><a:off x="${x}" y="${y}"/><a:ext cx="${width}" cy="${height}"/>${more}</a:xfrm>`;
const shape = (paragraphs, place = '', about = '') =>
  `<p:sp><p:nvSpPr>${about}</p:nvSpPr><p:spPr>${place}</p:spPr><p:txBody>${paragraphs}</p:txBody></p:sp>`;
const box = (text, x, y, width = 400) => shape(`<a:p>${run(text)}</a:p>`, frame(x, y, width, 80));
const texts = (bytes) => extractOffice(bytes).passages.map(({ text }) => text);
const read = (xml, parts = {}) => texts(pptx([{ title: 'Title', xml }], parts)).slice(1);
const withPart = (path, xml) => ({
  'ppt/slides/_rels/slide1.xml.rels': relations([`../${path}`]),
  [`ppt/${path}`]: xml,
});

describe('the order on a slide', () => {
  it('is the one seen, not the one drawn', () => {
    expect(texts(readFileSync(new URL('fixtures/slide-order.pptx', import.meta.url)))).toEqual([
      'Dredging options',
      'Approved',
      'Dredge the east channel in May.',
      'Rejected',
      'Close the harbour for the winter.',
    ]);
  });

  it.each([
    [
      'columns between a lead-in and a conclusion',
      [
        ['Two options', 0, 0, 900],
        ['Approved', 0, 100],
        ['Dredge', 0, 200],
        ['Rejected', 500, 105],
        ['Close', 500, 200],
        ['We start in May', 0, 400, 900],
      ],
    ],
    [
      'labels and their values',
      [
        ['Budget', 0, 0, 150],
        ['£40', 300, 0],
        ['Owner', 0, 100, 150],
        ['Ines', 300, 100],
      ],
    ],
    [
      'dates and what happens on them',
      [
        ['May', 0, 0],
        ['Dredging starts', 500, 0],
        ['July', 0, 100],
        ['The pier opens', 500, 100],
      ],
    ],
  ])('keeps together %s, in whatever order they were drawn', (_, boxes) => {
    const property = fc.property(fc.shuffledSubarray(boxes, { minLength: boxes.length }), (drawn) => {
      expect(read(drawn.map(([text, x, y, width]) => box(text, x, y, width)).join(''))).toEqual(
        boxes.map(([text]) => text),
      );
    });
    fc.assert(property, { seed: 11, numRuns: 20 });
  });

  it('loses no box, however they overlap', () => {
    const property = fc.property(
      fc.array(fc.tuple(fc.nat(900), fc.nat(900), fc.nat(600)), { maxLength: 25, size: 'max' }),
      (places) => {
        const found = read(places.map((place, index) => box(index, ...place)).join(''));
        expect(found.map(Number).sort((a, b) => a - b)).toEqual(places.map((_, index) => index));
      },
    );
    fc.assert(property, { seed: 11, numRuns: 60 });
  });

  it('follows a group that was moved, and a placeholder that its layout places', () => {
    const group = `<p:grpSp><p:grpSpPr>${frame(0, 600, 400, 80, '<a:chOff x="0" y="0"/><a:chExt cx="400" cy="80"/>')}</p:grpSpPr>${box('Third', 0, 0)}</p:grpSp>`;
    const placeholder = '<p:nvPr><p:ph idx="7"/></p:nvPr>';
    const layout = `<p:sldLayout><p:cSld><p:spTree>${shape('', frame(0, 300, 400, 80), placeholder)}</p:spTree></p:cSld></p:sldLayout>`;
    const xml = group + shape(`<a:p>${run('Second')}</a:p>`, '', placeholder) + box('First', 0, 100);
    expect(read(xml, withPart('slideLayouts/a.xml', layout))).toEqual(['First', 'Second', 'Third']);
  });
});

it('reads raised text, and nothing struck, hidden or beside the slide', () => {
  const line = `<a:p>${run('90', 'strike="sngStrike"') + run('10') + run('6', 'baseline="30000"')}</a:p>`;
  expect(read(shape(line) + shape(line, '', '<p:cNvPr hidden="1"/>') + box('Draft', 1200, 0))).toEqual([
    '10⁶',
  ]);
});

it('numbers lists as they are shown', () => {
  const item = (level, bullet) => `<a:p><a:pPr lvl="${level}">${bullet}</a:pPr>${run('x')}</a:p>`;
  const top = item(0, '<a:buAutoNum type="arabicPeriod" startAt="3"/>');
  const inner = item(1, '<a:buAutoNum type="alphaLcParenR"/>');
  expect(read(shape(top + inner + inner + top + inner + item(0, '<a:buNone/>') + top))).toEqual([
    '3. x',
    'a) x',
    'b) x',
    '4. x',
    'a) x',
    'x',
    '3. x',
  ]);
});

it('reads SmartArt from the top of its outline', () => {
  const point = (id) => `<dgm:pt modelId="${id}"><dgm:t><a:p>${run(id)}</a:p></dgm:t></dgm:pt>`;
  const link = (from, to, order) => `<dgm:cxn srcId="${from}" destId="${to}" srcOrd="${order}"/>`;
  const model = `<dgm:dataModel><dgm:ptLst><dgm:pt modelId="0" type="doc"/>${['Build', 'Survey', 'Plan'].map(point).join('')}</dgm:ptLst><dgm:cxnLst>${link(0, 'Build', 1) + link(0, 'Plan', 0) + link('Plan', 'Survey', 0)}</dgm:cxnLst></dgm:dataModel>`;
  expect(
    read('<p:graphicFrame><dgm:relIds r:dm="rId0"/></p:graphicFrame>', withPart('diagrams/data1.xml', model)),
  ).toEqual(['Plan', 'Survey', 'Build']);
});

it.each([
  [1, '0.0%', 0.256, 'Share | May: 25.6%'],
  [1, '[$€-407]#,##0_);(#,##0)', 1275.4, 'Share | May: €1,275'],
  [1, 'm/d/yyyy', 46143, 'Share | May'],
  [0, 'General', 12, 'Share | May'],
])("reads a chart's values only as they are printed: labels %i, format %s", (labels, format, value, line) => {
  const point = (text) => `<c:pt idx="0"><c:v>${text}</c:v></c:pt>`;
  const series = `<c:ser><c:tx>${point('Share')}</c:tx><c:cat>${point('May')}</c:cat><c:val><c:numRef><c:formatCode>${format}</c:formatCode>${point(value)}</c:numRef></c:val></c:ser>`;
  const chart = `<c:chartSpace><c:title><a:p>${run('Sales')}</a:p></c:title><c:plotArea><c:barChart>${series}<c:dLbls><c:showVal val="${labels}"/></c:dLbls></c:barChart></c:plotArea></c:chartSpace>`;
  expect(
    read('<p:graphicFrame><c:chart r:id="rId0"/></p:graphicFrame>', withPart('charts/chart1.xml', chart)),
  ).toEqual(['Sales', line]);
});
