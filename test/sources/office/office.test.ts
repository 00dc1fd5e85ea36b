import { describe, expect, it } from 'vitest';
import { MAX_NESTING, MAX_PAGES, MAX_UNZIPPED_BYTES } from '../../../src/sources/limits.ts';
import { extractOffice } from '../../../src/sources/readers/office/office.ts';
import { docx, pptx } from '../../support/documents.ts';
import { flat } from '../../support/sources.ts';

const run = (text: string): string => `<w:r><w:t>${text}</w:t></w:r>`;
const paragraph = (inside: string): string => `<w:p>${inside}</w:p>`;
const cell = (text: string): string => `<w:tc>${paragraph(run(text))}</w:tc>`;
const failure = (code: string) => expect.objectContaining({ code });

describe('DOCX', () => {
  it('reads paragraphs and the title', () => {
    expect(flat(extractOffice(docx(['R&D <plan>', '', '二つ目'], 'Plan')))).toEqual({
      title: 'Plan',
      text: 'R&D <plan>\n\n二つ目',
    });
  });

  it.each([
    ['a word split over runs', paragraph(run('Bud') + run('get ') + run('plan')), 'Budget plan'],
    [
      'tabs and breaks',
      paragraph('<w:r><w:t>a</w:t><w:tab/><w:t>b</w:t><w:br/><w:t>c</w:t></w:r>'),
      'a b\nc',
    ],
    ['a table', `<w:tbl><w:tr><w:trPr/>${cell('Q1')}${cell('40')}</w:tr></w:tbl>`, 'Q1 | 40'],
    ['tracked changes', paragraph(`<w:del>${run('old')}</w:del><w:ins>${run('new')}</w:ins>`), 'new'],
    [
      'furigana',
      paragraph(`<w:ruby><w:rt>${run('かんじ')}</w:rt><w:rubyBase>${run('漢字')}</w:rubyBase></w:ruby>`),
      '漢字',
    ],
    ['a field', paragraph(`<w:r><w:instrText>HYPERLINK x</w:instrText></w:r>${run('here')}`), 'here'],
    [
      'a text box',
      paragraph(`<mc:Choice>${paragraph(run('Box'))}</mc:Choice><mc:Fallback>${run('Box')}</mc:Fallback>`),
      'Box',
    ],
  ])('reads %s as it is shown', (_, xml, text) => {
    expect(flat(extractOffice(docx([{ xml }]))).text).toBe(text);
  });

  it("prefers the title on the page to a template's", () => {
    const xml = paragraph(`<w:pPr><w:pStyle w:val="Title"/></w:pPr>${run('Budget')}`);
    expect(flat(extractOffice(docx([{ xml }, 'Text'], 'Company template'))).title).toBe('Budget');
  });

  it('says that a cut-off file is damaged', () => {
    expect(() => extractOffice(docx(['Text']).subarray(0, 90))).toThrow(failure('damaged_document'));
  });

  it('refuses a small file that unzips past the limit', () => {
    expect(() => extractOffice(docx([{ xml: ' '.repeat(MAX_UNZIPPED_BYTES) }]))).toThrow(
      failure('too_large'),
    );
  });

  it('refuses nesting past the limit', () => {
    expect(() => extractOffice(docx([{ xml: '<w:sdt>'.repeat(MAX_NESTING) }]))).toThrow(failure('too_deep'));
  });
});

describe('PPTX', () => {
  it('reads slides in the order shown, without their numbers', () => {
    const titles = Array.from({ length: 12 }, (_, index) => `Topic ${index + 1}`);
    expect(flat(extractOffice(pptx(titles.map((title) => ({ title })))))).toEqual({
      title: 'Topic 1',
      text: titles.join('\n\n'),
    });
  });

  it("reads a slide's notes after it, and skips hidden slides", () => {
    const deck = pptx([
      { title: 'Plan', body: ['Hire', 'Ship'], notes: 'Say why.' },
      { title: 'Old plan', hidden: true },
      { title: 'Questions' },
    ]);
    expect(flat(extractOffice(deck)).text).toBe('Plan\n\nHire\n\nShip\n\nSay why.\n\nQuestions');
  });

  it('refuses more slides than the limit', () => {
    expect(() => extractOffice(pptx(Array(MAX_PAGES + 1).fill({ title: 'A' })))).toThrow(
      failure('too_many_pages'),
    );
  });
});
