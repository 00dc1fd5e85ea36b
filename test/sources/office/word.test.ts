import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MAX_XML_ELEMENTS } from '../../../src/sources/limits.ts';
import { numeral } from '../../../src/sources/readers/numerals.ts';
import { extractOffice } from '../../../src/sources/readers/office/office.ts';
import { docx } from '../../support/documents.ts';

const set = (name, value) => `<w:${name} w:val="${value}"/>`;
const run = (text, look = '') => `<w:r><w:rPr>${look}</w:rPr><w:t>${text}</w:t></w:r>`;
const paragraph = (inside, settings = '') => `<w:p><w:pPr>${settings}</w:pPr>${inside}</w:p>`;
const mark = (type, inside = '') => `<w:r><w:fldChar w:fldCharType="${type}">${inside}</w:fldChar></w:r>`;
const form = (data) => mark('begin', `<w:ffData>${data}</w:ffData>`) + mark('end');
const math = (tag, ...parts) =>
  `<m:${tag}>${parts.map((part) => (part[0] === '<' ? part : `<m:r><m:t>${part}</m:t></m:r>`)).join('')}</m:${tag}>`;
const RAISED = set('vertAlign', 'superscript');
const STYLES = `<w:styles><w:style w:styleId="Gone"><w:rPr><w:vanish/></w:rPr></w:style><w:style w:styleId="Hint">${set('basedOn', 'Gone')}</w:style><w:style w:styleId="a3">${set('name', 'Title')}</w:style><w:style w:styleId="11">${set('name', 'toc 1')}</w:style></w:styles>`;
const texts = (bytes) => extractOffice(bytes).passages.map(({ text }) => text);
const read = (xml, parts = {}) => texts(docx([{ xml }], '', { 'word/styles.xml': STYLES, ...parts }));

it.each([
  [
    'an exponent split over runs',
    run('10') + run('1', RAISED) + run('2', RAISED) + run(' cells'),
    '10¹² cells',
  ],
  ['a typed footnote mark', run('in 2019') + run('3', RAISED), 'in 2019'],
  ['lowered text', run('CO') + run('2', set('vertAlign', 'subscript')), 'CO₂'],
  ['struck text', run('£') + run('90', '<w:strike/>') + run('75', set('strike', 0)), '£75'],
  ['text hidden by a style', run('Pay ') + run('9', set('rStyle', 'Hint')) + run('5'), 'Pay 5'],
  ['a symbol', `${run('5')}<w:r><w:sym w:font="Symbol" w:char="F0B1"/></w:r>${run('2')}`, '5±2'],
  ['a mixed fraction', math('oMath', '2', math('f', math('num', '1'), math('den', '2'))), '2 1/2'],
  [
    'a root of a power',
    math('oMath', math('rad', math('e', math('sSup', math('e', 'x'), math('sup', '2')), '+1'))),
    '√(x²+1)',
  ],
  ['a filled control', `<w:sdt><w:sdtPr/><w:sdtContent>${run('Heron')}</w:sdtContent></w:sdt>`, 'Heron'],
  [
    'an unfilled control',
    `${run('Boat:')}<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>${run('Click here')}</w:sdtContent></w:sdt>`,
    'Boat:',
  ],
  [
    'legacy check boxes',
    form(`<w:checkBox>${set('default', 0)}<w:checked/></w:checkBox>`) +
      run(' Yes ') +
      form(`<w:checkBox>${set('default', 0)}</w:checkBox>`) +
      run(' No'),
    '☒ Yes ☐ No',
  ],
  [
    'a legacy list',
    form(`<w:ddList>${set('result', 1)}${set('listEntry', 'May')}${set('listEntry', 'June')}</w:ddList>`),
    'June',
  ],
  [
    "a field inside another's code",
    mark('begin') +
      mark('begin') +
      mark('separate') +
      run('7') +
      mark('end') +
      mark('separate') +
      run('5') +
      mark('end'),
    '5',
  ],
])('reads %s as it is shown', (_, xml, text) => {
  expect(read(paragraph(xml))).toEqual([text]);
});

it('puts a footnote after its paragraph, without its mark', () => {
  const body =
    paragraph(`${run('It took 10')}<w:r><w:footnoteReference w:id="2"/></w:r>${run(' days.')}`) +
    paragraph(run('Next'));
  const notes = `<w:footnotes><w:footnote w:id="2">${paragraph(`<w:r><w:footnoteRef/></w:r>${run(' Working days.')}`)}</w:footnote></w:footnotes>`;
  expect(read(body, { 'word/footnotes.xml': notes })).toEqual(['It took 10 days.', 'Working days.', 'Next']);
});

it("finds the title and the contents by their styles' names", () => {
  const xml = paragraph(run('計画'), set('pStyle', 'a3')) + paragraph(run('予算 3'), set('pStyle', '11'));
  expect(extractOffice(docx([{ xml }], 'Template', { 'word/styles.xml': STYLES }))).toEqual({
    title: '計画',
    passages: [{ text: '計画' }],
    omitted: [],
  });
});

it("leaves out a paper's references, but not its appendix or an applicant's referees", () => {
  const citations = ['References', 'Vale, I. (2019). Silt.', 'Hale, O. (in press). Tides.'];
  expect(texts(docx(['Results', ...citations, 'Appendix', 'Data of 2020']))).toEqual([
    'Results',
    'Appendix',
    'Data of 2020',
  ]);
  expect(extractOffice(docx(['Abstract', ...citations])).kind).toBe('paper');
  expect(texts(docx(['References', 'Ines Vale, harbour master', 'Owen Hale']))).toHaveLength(3);
});

it('refuses more elements than the limit', () => {
  expect(() => read('<w:p/>'.repeat(MAX_XML_ELEMENTS))).toThrow(
    expect.objectContaining({ code: 'too_many_elements' }),
  );
});

describe('automatic numbering', () => {
  const level = (depth, format, text, more = '') =>
    `<w:lvl w:ilvl="${depth}">${set('start', 1)}${set('numFmt', format)}${set('lvlText', text)}${more}</w:lvl>`;
  const item = ([depth, list = 1, more = '']) =>
    paragraph(run('x'), `<w:numPr>${set('ilvl', depth)}${set('numId', list)}</w:numPr>${more}`);
  function labels(levels, items) {
    const list = (id, more = '') => `<w:num w:numId="${id}">${set('abstractNumId', 0)}${more}</w:num>`;
    const restart = `<w:lvlOverride w:ilvl="0">${set('startOverride', 5)}</w:lvlOverride>`;
    const numbering = `<w:numbering><w:abstractNum w:abstractNumId="0">${levels}</w:abstractNum>${list(1)}${list(2, restart)}${list(3)}</w:numbering>`;
    return read(items.map(item).join(''), { 'word/numbering.xml': numbering }).map((text) =>
      text.slice(0, -2),
    );
  }
  const CLAUSES = level(0, 'decimal', '%1.') + level(1, 'lowerLetter', '(%2)');

  it('comes through a style', () => {
    expect(texts(readFileSync(new URL('fixtures/auto-numbering.docx', import.meta.url)))[1]).toBe(
      '2. The landlord keeps the quay in repair.',
    );
  });

  it.each([
    ['restarts below a new item', CLAUSES, [[0], [1], [1], [0], [1]], ['1.', '(a)', '(b)', '2.', '(a)']],
    [
      'goes on or restarts in another list',
      CLAUSES,
      [[0], [0, 3], [0, 2], [0, 2], [0, 0]],
      ['1.', '2.', '5.', '6.', ''],
    ],
    ['skips a deleted item', CLAUSES, [[0], [0, 1, '<w:rPr><w:del/></w:rPr>'], [0]], ['1.', '', '2.']],
    [
      'runs through chapters',
      level(0, 'japaneseCounting', '第%1章') + level(1, 'decimalFullWidth', '第%2条', set('lvlRestart', 0)),
      [[0], [1], [0], [1]],
      ['第一章', '第１条', '第二章', '第２条'],
    ],
    [
      'has the legal form',
      level(0, 'upperRoman', '%1') + level(1, 'decimalZero', '%1.%2', '<w:isLgl/>'),
      [[0], [1]],
      ['I', '1.01'],
    ],
    ['gives bullets no number', level(0, 'bullet', 'o'), [[0]], ['']],
  ])('%s', (_, levels, items, expected) => {
    expect(labels(levels, items)).toEqual(expected);
  });

  it.each([
    [28, 'upperLetter', 'BB'],
    [49, 'lowerRoman', 'xlix'],
    [112, 'japaneseCounting', '百十二'],
    [3, 'irohaFullWidth', 'ハ'],
    [12, 'decimalEnclosedCircle', '⑫'],
    [21, 'decimalEnclosedCircle', '21'],
    [22, 'ordinal', '22nd'],
  ])('writes %i as %s', (number, format, text) => {
    expect(numeral(number, format)).toBe(text);
  });

  it("numbers any outline by each item's place in it", () => {
    const outline = fc.array(fc.array(fc.nat(3), { maxLength: 4 }), { minLength: 1, maxLength: 5 });
    const levels = level(0, 'decimal', '%1') + level(1, 'decimal', '%1.%2') + level(2, 'decimal', '%1.%2.%3');
    const property = fc.property(outline, (chapters) => {
      const expected = chapters.flatMap((sections, a) => [
        `${a + 1}`,
        ...sections.flatMap((count, b) => [
          `${a + 1}.${b + 1}`,
          ...Array.from({ length: count }, (_, c) => `${a + 1}.${b + 1}.${c + 1}`),
        ]),
      ]);
      expect(
        labels(
          levels,
          expected.map((label) => [label.split('.').length - 1]),
        ),
      ).toEqual(expected);
    });
    fc.assert(property, { seed: 11, numRuns: 50 });
  });
});

describe('white text', () => {
  const WHITE = set('color', 'FFFFFF');
  const SHADED = '<w:shd w:fill="000080"/>';
  const white = paragraph(run('Pay', WHITE));

  it('is left out on a bare page, though a white space still parts words', () => {
    expect(read(paragraph(run('Pay') + run(' ', WHITE) + run('9', WHITE) + run('5')))).toEqual(['Pay 5']);
  });

  it.each([
    ['highlighted', paragraph(run('Pay', WHITE + set('highlight', 'black'))), {}],
    ['in a shaded paragraph', paragraph(run('Pay', WHITE), SHADED), {}],
    ['in a table', `<w:tbl><w:tr><w:tc>${white}</w:tc></w:tr></w:tbl>`, {}],
    ['in a document with a floating picture', paragraph('<w:r><wp:anchor/></w:r>') + white, {}],
    ['under a header with a shape', white, { 'word/header1.xml': '<w:hdr><w:pict/></w:hdr>' }],
  ])('is read when %s', (_, xml, parts) => {
    expect(read(xml, parts)).toEqual(['Pay']);
  });
});
