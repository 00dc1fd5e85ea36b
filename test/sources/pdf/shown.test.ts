import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { toSource } from '../../../src/sources/extracted.ts';
import { sourceText } from '../../../src/sources/passages.ts';
import { extractPdf } from '../../../src/sources/readers/pdf/pdf.ts';
import { rowsOf } from '../../../src/sources/readers/pdf/rows.ts';
import { column, type Mark, pdf } from '../../support/pdf.ts';

const textOf = async (...marks: Mark[]) => sourceText(await extractPdf(pdf([marks])));
const at = (text: string, x: number, y = 700, more = {}) => ({ text, x, y, ...more });

it.each([
  ['superscript', 'holds 10⁶ cells per gram. The quay was rebuilt in 2019 by the county.'],
  ['line-numbers', 'about nine weeks, during'],
  ['filled-form', 'Vessel name: Grey Heron\n\nLength in metres: 14\n\nReason for the request: Winter lay-up'],
  [
    'repeated-slide-title',
    'Options we rejected\n\nRaise the berth fees by half.\n\nOption we chose\n\nDredge',
  ],
  ['three-columns', 'share with the town. Fishing crews told the board that the channel is now'],
  ['radicals-supplement', '長崎市の西部で、市民と青森県の斉藤さん'],
])('reads %s.pdf as it is shown', async (name, text) => {
  const bytes = readFileSync(new URL(`fixtures/${name}.pdf`, import.meta.url));
  expect(sourceText(await toSource(await extractPdf(bytes)))).toContain(text);
});

it('leaves no radical in place of a kanji', async () => {
  const radicals = String.fromCodePoint(...Array.from({ length: 0x156 }, (_, index) => 0x2e80 + index));
  const assigned = radicals.replace(/\p{Cn}/gu, '');
  const text = sourceText(await toSource({ passages: [{ text: assigned }] }));
  expect(text).toMatch(/^〃\p{Unified_Ideograph}{328}$/u);
  expect(text).toContain('斉齐歯齿竜龙龜亀龟一');
});

describe('raised and lowered text', () => {
  const small = { size: 7 };

  it.each([
    ['an index', [at('Less CO', 72), at('2', 111, 698, small), at(' is stored', 115)], 'Less CO₂ is stored'],
    ['a negative power', [at('About 10', 72), at('-3', 112, 700, { ...small, style: '4 Ts' })], 'About 10⁻³'],
    [
      'a footnote mark',
      [at('It cost 420.', 72), at('12', 122, 704, small), at('Then', 133)],
      'It cost 420. Then',
    ],
    ['a footnote', [at('3', 72, 704, small), at('400 were counted.', 76)], '400 were counted.'],
    ['a power over an index', [at('Let z', 72), at('1', 94, 698, small), at('2', 94, 704, small)], 'Let z₁²'],
    ['an ordinal', [at('On the 4', 72), at('th', 110, 704, small), at('day', 119)], 'On the 4th day'],
    ['small capitals', [at('H', 72), at('ARBOUR', 79.3, 700, small)], 'HARBOUR'],
  ])('reads %s', async (_, marks, text) => {
    expect(await textOf(...marks)).toBe(text);
  });

  it('reads a stacked fraction as one, and an underlined heading as none', async () => {
    const fraction = [
      at('3', 101, 704.5, small),
      { draw: '100.5 702.5 5 0.4 re f' },
      at('4', 101, 696, small),
    ];
    expect(await textOf(at('Add 1', 72), ...fraction, at('cups', 109))).toBe('Add 1 3/4 cups');
    const underline = { draw: '72 698 36 0.5 re f' };
    expect(await textOf(at('Minutes', 72), underline, at('4 May', 76, 688))).not.toContain('/');
  });
});

describe('struck text', () => {
  // "90" runs from 122 to 133.
  const price = at('The fee is: 9075 pounds', 71.5);

  it.each([
    ['a stroked line', { draw: '122 703 m 133 703 l S' }],
    ['a thin rectangle', { draw: '122 702.5 11 0.6 re f' }],
    [
      'an annotation',
      {
        annotation:
          '/Subtype/StrikeOut/C[1 0 0]/Rect[122 698 133 709]/QuadPoints[122 709 133 709 122 698 133 698]',
      },
    ],
  ])('is left out under %s', async (_, strike) => {
    expect(await textOf(price, strike)).toBe('The fee is: 75 pounds');
  });

  it.each([
    ['an underline', { draw: '122 698.5 11 0.6 re f' }],
    ["a chart's grid line", { draw: '40 703 m 500 703 l S' }],
    ['a highlighter', { draw: '/Multiply gs 1 1 0 rg 70 697 120 13 re f' }],
    ['a translucent box', { draw: '/Half gs 70 697 120 13 re f' }],
    ['a frame', { draw: '60 690 200 30 re 62 692 196 26 re f*' }],
    [
      'a highlight annotation',
      {
        annotation:
          '/Subtype/Highlight/C[1 1 0]/Rect[122 698 133 709]/QuadPoints[122 709 133 709 122 698 133 698]',
      },
    ],
  ])('is not made by %s', async (_, mark) => {
    expect(await textOf(price, mark)).toBe(price.text);
  });
});

describe('hidden text', () => {
  const shown = at('The board agreed to dredge.', 72);
  const other = (style = '') => at('Pay 900 now.', 72, 600, { style });
  const box = (color: string) => ({ draw: `${color} 60 590 200 30 re f` });

  it.each([
    ['white', [other('1 g')]],
    ['the colour of its box', [box('0 0 0.5 rg'), other('0 0 0.5 rg')]],
    ['drawn without ink', [other('3 Tr')]],
    ['off the page', [at('Pay 900 now.', 700)]],
    ['clipped away', [other('0 0 50 50 re W n')]],
    ['too small to see', [{ ...other(), size: 0.3 }]],
    ['blacked out', [other(), box('0 g')]],
    ['on a layer that is off', [{ draw: '/OC /Off BDC' }, other(), { draw: 'EMC' }]],
    ['printed twice for boldness', [{ ...shown, x: 72.4, y: 700.2 }]],
  ])('is left out when it is %s', async (_, marks) => {
    expect(await textOf(shown, ...marks)).toBe(shown.text);
  });

  it('gives way to what is printed over it', async () => {
    expect(await textOf(other(), box('1 g'), at('Pay 750 now.', 72, 600))).toBe('Pay 750 now.');
  });

  it.each([
    ['a dark box', box('0 0 0.5 rg')],
    ['a round shape', { draw: '40 600 m 40 660 260 660 260 600 c 260 540 40 540 40 600 c f' }],
    ['a picture', { jpeg: readFileSync(new URL('../image/fixtures/scenery.jpg', import.meta.url)) }],
  ])('is not white text on %s', async (_, ground) => {
    expect(await textOf(ground, other('1 g'))).toBe('Pay 900 now.');
  });
});

describe('a form', () => {
  const field = (entries: string, x: number, y: number) => ({
    annotation: `/Subtype/Widget/T(${x}-${y})/Rect[${x} ${y - 3} ${x + 14} ${y + 11}]${entries}`,
  });

  it('has its ticks and choices beside their labels, and no hidden or secret value', async () => {
    const box = '/FT/Btn/AP<</N<</Yes 7 0 R>>>>';
    const text = await textOf(
      ...[at('Power', 90, 700), at('Water', 90, 660), at('Berth:', 72, 620), at('Code:', 72, 580)],
      field(`${box}/V/Yes/AS/Yes`, 72, 700),
      field(`${box}/V/Off/AS/Off`, 72, 660),
      field('/FT/Ch/Opt[[(n)(North quay)]]/V(n)', 110, 620),
      field('/FT/Tx/Ff 8192/V(4711)', 110, 580),
      field('/FT/Tx/F 2/V(99)', 200, 580),
    );
    expect(text).toBe('☑ Power\n\n☐ Water\n\nBerth: North quay\n\nCode:');
  });

  it('has its values beside their labels when they were printed last', async () => {
    const text = await textOf(
      at('Vessel:', 72),
      at('Length:', 72, 660),
      at('Grey Heron', 140),
      at('14', 140, 660),
    );
    expect(text).toBe('Vessel: Grey Heron\n\nLength: 14');
  });
});

describe('numbers in the margin', () => {
  const PROSE = [
    'The harbour was dredged in the spring so that larger ships',
    'could reach the quay at low tide, and the work went on for',
    'longer than the council had first allowed for in its budget,',
    'because the mud hid the timbers of a much older jetty.',
  ];

  it('are dropped when they count lines, although stored apart from them', async () => {
    const numbers = ['098', '099', '100', '101'];
    expect(await textOf(...column(numbers, 30), ...column(numbers, 540), ...column(PROSE))).toBe(
      PROSE.join(' '),
    );
  });

  it("stay when they are a table's years", async () => {
    const rows = [
      'The east channel was dredged again',
      'The sea wall lost stones in a storm',
      'The ferry moved over to the fish quay',
    ];
    const cells = [...column(['2019', '2020', '2021'], 30), ...column(rows)].sort((a, b) => b.y - a.y);
    expect((await textOf(...cells)).match(/20\d\d The/g)).toHaveLength(3);
  });
});

it('reads Japanese that is set downwards a character at a time, with its punctuation shifted', async () => {
  const columns = ['「港の工事は、春に始ま', 'る。」と町長は話した。'];
  const marks = columns.flatMap((text, line) =>
    Array.from(text, (character, index) => {
      const shift = '、。'.includes(character) ? 6 : 0;
      return at(character, 500 - line * 16 + shift, 740 - index * 10 + shift);
    }),
  );
  expect(await textOf(...marks)).toBe(columns.join(''));
});

it('reads Hebrew from the right, and its numbers from the left', async () => {
  const glyphs = Array.from('120 םולש', (text, index) => ({
    text,
    x: index * 5,
    y: 0,
    width: 5,
    size: 10,
    angle: 0,
  }));
  expect(rowsOf(glyphs as never)[0]?.[0]?.text).toBe('שלום 120');
});
