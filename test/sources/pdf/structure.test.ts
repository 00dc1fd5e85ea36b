import { describe, expect, it } from 'vitest';
import { sourceText } from '../../../src/sources/passages.ts';
import { extractPdf } from '../../../src/sources/readers/pdf/pdf.ts';
import { column, pdf } from '../../support/pdf.ts';

const heading = (text: string, y: number, size = 12) => ({ text, x: 72, y, size });

it('gives each passage the page on which its sentences start', async () => {
  const { passages } = await extractPdf(
    pdf([
      column([
        'The harbour was dredged in the spring so that the',
        'larger ships could reach the quay even at the very',
      ]),
      column(['lowest tide. The work went on for much longer than', 'the council had allowed for.']),
      [],
      column(['Nobody complained.']),
    ]),
  );
  expect(passages.map(({ text, place }) => [text.slice(0, 8), text.slice(-12), place])).toEqual([
    ['The harb', 'lowest tide.', { page: 1 }],
    ['The work', 'allowed for.', { page: 2 }],
    ['Nobody c', ' complained.', { page: 4 }],
  ]);
});

it('keeps slides apart, with their repeated titles and without their footers', async () => {
  const slides = ['close the harbour', 'build a pier', 'raise the fees'].map((option, index) => [
    heading('Rejected', 540, 20),
    heading(option, 400, 20),
    heading(`Harbour board ${index + 1}`, 20, 9),
  ]);
  const { kind, passages } = await extractPdf(pdf(slides, { landscape: true }));
  expect(kind).toBe('slides');
  expect(passages.map(({ text }) => text).join('|')).toBe(
    'Rejected|close the harbour|Rejected|build a pier|Rejected|raise the fees',
  );
});

describe('a paper', () => {
  const first = [
    heading('Abstract', 760),
    ...column(['We measure the silt of a small harbour over ten years.', 'It grows by a hand each winter.']),
    heading('1 Introduction', 690),
    ...column(['Harbours silt up, as Reed (2019) showed at length.', 'Few have been measured.'], 72, 670),
    { text: '417', x: 290, y: 60 },
    { text: 'Proceedings of the 9th Workshop on Harbours, pages 417-425', x: 150, y: 45, size: 8 },
    { text: 'March 4, 2024 Harbour Society', x: 200, y: 35, size: 8 },
  ];
  const references = [
    heading('References', 760),
    ...column([
      'Ann Reed. 2019. Silt. Journal of Mud, 4:1-9.',
      'Tom Weir and Ida Holm. 2021. Tides and the',
      'shapes of channels. Quay Press.',
    ]),
  ];

  it.each([
    ['a larger heading', heading('Soundings', 680)],
    ['a lettered heading', heading('A Soundings', 680, 10)],
  ])('loses its references and its proceedings footer, but not an appendix under %s', async (_, title) => {
    const appendix = [title, ...column(['In 2020 the channel was 3 metres deep.'], 72, 650)];
    const extracted = await extractPdf(pdf([first, [...references, ...appendix]]));
    expect(extracted.kind).toBe('paper');
    expect(sourceText(extracted)).toMatch(
      /been measured\.\n\n(A )?Soundings\n\nIn 2020 the channel was 3 metres deep\.$/,
    );
  });

  it('is not an application that names its referees', async () => {
    const page = [
      heading('References', 760),
      ...column(['Ann Reed, harbour master since 2019.', 'Tom Weir, pilot.']),
    ];
    const extracted = await extractPdf(pdf([page]));
    expect(extracted.kind).toBe('document');
    expect(sourceText(extracted)).toContain('Tom Weir');
  });
});

it.each(['(anonymous)', 'Untitled-1', 'Document1', 'PowerPoint Presentation', '00417'])(
  'prefers the heading to the declared title %j',
  async (title) => {
    const page = [heading('Harbour works', 780, 18), ...column(['The harbour was dredged in the spring.'])];
    expect((await extractPdf(pdf([page], { title }))).title).toBe('Harbour works');
  },
);
