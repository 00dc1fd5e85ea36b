import { describe, expect, it } from 'vitest';
import { MAX_PAGES } from '../../../src/sources/limits.ts';
import { extractPdf } from '../../../src/sources/readers/pdf/pdf.ts';
import { column, type Printed, pdf } from '../../support/pdf.ts';
import { flat } from '../../support/sources.ts';

const textOf = async (...pages: Printed[][]): Promise<string> => flat(await extractPdf(pdf(pages))).text;

const LEFT = [
  'The harbour was dredged in the spring so',
  'that larger ships could reach the quay at',
  'low tide, and the work went on for longer',
  'than the council had first allowed for in',
];
const RIGHT = [
  'its budget, because the mud turned out to',
  'hide the timbers of a much older jetty that',
  'had to be measured and drawn before any',
  'of them could be lifted out of the water.',
];
const SENTENCE = [...LEFT, ...RIGHT].join(' ');

describe('layout', () => {
  it('joins lines into paragraphs, parted by a gap or an indent', async () => {
    const page = [
      ...column([...LEFT, 'the plan.', '', ...RIGHT]),
      ...column(['Then the ships came back to the quay.'], 90, 620),
    ];
    expect(await textOf(page)).toBe(
      `${LEFT.join(' ')} the plan.\n\n${RIGHT.join(' ')}\n\nThen the ships came back to the quay.`,
    );
  });

  it.each([
    ['column by column', (lines: Printed[]) => lines],
    ['row by row', (lines: Printed[]) => lines.toSorted((a, b) => b.y - a.y)],
  ])('reads two columns stored %s down one and then the other', async (_, store) => {
    const heading = { text: 'A report on the harbour works', x: 170, y: 780, size: 18 };
    const page = [heading, ...store([...column(LEFT), ...column(RIGHT, 310)])];
    expect(flat(await extractPdf(pdf([page])))).toEqual({
      title: heading.text,
      text: `${heading.text}\n\n${SENTENCE}`,
    });
  });

  it('gives a large initial letter back to its word', async () => {
    const initial = { text: 'T', x: 53, y: 728, size: 30 };
    expect(await textOf([...column([...LEFT, ...RIGHT].with(0, SENTENCE.slice(1, 40))), initial])).toBe(
      SENTENCE,
    );
  });

  const table = (...rows: string[][]) =>
    rows.flatMap((row, down) =>
      row.flatMap((text, across) => column([text], 72 + across * 50, 740 - down * 18)),
    );

  it('keeps the place of a blank cell', async () => {
    const cells = table(['Team', 'Q1', 'Q2', 'Q3'], ['Sales', '', '40', '100'], ['Ops', '15', '', '200']);
    expect(await textOf(cells)).toBe('Team | Q1 | Q2 | Q3\n\nSales | | 40 | 100\n\nOps | 15 | | 200');
  });

  it('keeps the place of a blank cell under a blank corner', async () => {
    const cells = table(['', 'Q1', 'Q2'], ['Sales', '', '40'], ['Ops', '15', '20']);
    expect(await textOf(cells)).toBe('| Q1 | Q2\n\nSales | | 40\n\nOps | 15 | 20');
  });

  it("sees no blank cell where values don't stand under headings", async () => {
    expect(await textOf(table(['Team', 'Q1', '', 'Q2'], ['Sales', '', '40', '100']))).not.toContain('|');
  });

  it('reads a table across', async () => {
    const cells = [...column(['North', 'South', 'East']), ...column(['12', '34', '56'], 310)];
    expect(await textOf(cells.toSorted((a, b) => b.y - a.y))).toBe('North 12\n\nSouth 34\n\nEast 56');
  });

  it('drops running headers and page numbers, and carries a sentence over the page', async () => {
    const bodies = [LEFT.slice(0, 3), [...LEFT.slice(3), ...RIGHT.slice(0, 2)], RIGHT.slice(2)];
    const pages = bodies.map((lines, index) => [
      { text: 'Harbour Board annual report', x: 72, y: 800 },
      ...column(lines),
      { text: `Page ${index + 1} of 3`, x: 280, y: 40 },
    ]);
    expect(await textOf(...pages)).toBe(SENTENCE);
  });

  it.each([
    ['Invoice No. ', 1001],
    ['Invoice ', 1001],
    ['Ticket #', 1],
  ])('keeps apart pages headed %s%i and on, each with its number and total', async (label, first) => {
    const invoices = [
      ['Acme', 1200],
      ['Bolt', 3400],
      ['Cork', 3400],
      ['Dune', 3400],
    ].map(([customer, total], index) => [
      { text: `${label}${first + index}`, x: 72, y: 790 },
      ...column([`Customer: ${customer}`, 'The work was done in March.', 'Payment is due in 30 days.']),
      { text: `Total due: $${total}`, x: 72, y: 60 },
    ]);
    const paragraphs = (await textOf(...invoices)).split('\n\n');
    const edges = invoices.flat().flatMap(({ text, y }) => (y === 790 || y === 60 ? text : []));
    expect(paragraphs.filter((text) => edges.includes(text))).toEqual(edges);
  });

  it("doesn't run a short last line on into the next page", async () => {
    const first = column([
      'The work was done in full during the month of March.',
      'Pay by the end of April.',
    ]);
    const total = { text: 'Total due: $1200', x: 72, y: 60 };
    expect(await textOf([...first, total], column(['Customer: Bolt']))).toContain('$1200\n\nCustomer');
  });

  it("drops a journal's page numbers, wherever they start", async () => {
    const bodies = [LEFT.slice(0, 3), [...LEFT.slice(3), ...RIGHT.slice(0, 2)], RIGHT.slice(2)];
    const pages = bodies.map((lines, index) => [
      { text: 'Journal of Mud', x: 72, y: 800 },
      { text: `${1001 + index}`, x: 500, y: 800 },
      ...column(lines),
      { text: `- ${1001 + index} -`, x: 280, y: 40 },
    ]);
    expect(await textOf(...pages)).toBe(SENTENCE);
  });

  it('keeps lines of the body that differ from page to page only in their numbers', async () => {
    const pages = [1, 2, 3].map((n) =>
      column([
        `Berth ${n} took ${n}00 ships in the course of the year.`,
        '',
        ...LEFT,
        '',
        `Berth ${n} earned ${n}5 million from them in fees.`,
      ]),
    );
    expect((await textOf(...pages)).match(/Berth \d/g)).toHaveLength(6);
  });

  it('mends a word broken over two lines, but keeps the hyphen of a compound', async () => {
    const lines = [
      'A long-term plan needs more infor-',
      'mation than this one has for the long-',
      'term, above all on the new Anglo-',
      'French line and its many stations.',
    ];
    expect(await textOf(column(lines))).toBe(
      'A long-term plan needs more information than this one has for the long-term, above all on the new Anglo-French line and its many stations.',
    );
  });

  it('leaves out a stamp in the margin and the table of contents', async () => {
    const stamp: Printed = { text: 'Draft of 3 May', x: 30, y: 300, size: 20, direction: 'sideways' };
    const contents = column(['Harbour . . . . . . . . . . . . . . 4'], 72, 790);
    expect(await textOf([stamp, ...contents, ...column([...LEFT, ...RIGHT])])).toBe(SENTENCE);
  });
});

describe('Japanese', () => {
  const LINES = ['港の工事は春に始まり、大きな船', 'も干潮のときに岸壁へ着けるよう', 'になった。'];

  it('is read from a font that is not embedded, without spaces at line ends or furigana', async () => {
    expect(await textOf([{ text: 'みなと', x: 72, y: 750, size: 5 }, ...column(LINES)])).toBe(LINES.join(''));
  });

  it('is read when written downwards', async () => {
    const page = LINES.map(
      (text, index): Printed => ({ text, x: 500 - index * 16, y: 740, direction: 'vertical' }),
    );
    expect(await textOf(page)).toBe(LINES.join(''));
  });
});

it.each([
  ['Harbour works', 'Harbour works'],
  ['Microsoft Word - draft3.docx', undefined],
])('for the declared title %j gives %j', async (declared, title) => {
  expect(flat(await extractPdf(pdf([column(LEFT)], { title: declared }))).title).toBe(title);
});

it.each([
  ['no_text', 'blank pages', pdf([[], []])],
  ['no_text', 'only page numbers', pdf([column(['1']), column(['2'])])],
  ['password_protected', 'a password', pdf([column(LEFT)], { password: true })],
  ['damaged_document', 'its end missing', pdf([column(LEFT)]).subarray(0, 200)],
  ['too_many_pages', 'too many pages', pdf(Array(MAX_PAGES + 1).fill([]))],
])('says %s of a PDF with %s', async (code, _, bytes) => {
  await expect(extractPdf(bytes)).rejects.toMatchObject({ code });
});
