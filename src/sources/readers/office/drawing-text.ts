import { type Element, textOf } from '../markup.ts';
import { numeral } from '../numerals.ts';
import type { Dialect, Look } from './paragraphs.ts';
import { readSymbols } from './symbols.ts';
import { child, localName } from './xml.ts';

/** PowerPoint's name for a numbering starts with one of these, each given here with Word's name for it. */
const FORMATS = Object.entries({
  alphaLc: 'lowerLetter',
  alphaUc: 'upperLetter',
  romanLc: 'lowerRoman',
  romanUc: 'upperRoman',
  arabicDb: 'decimalFullWidth',
  circleNum: 'decimalEnclosedCircle',
  ea1: 'japaneseCounting',
});
const PUNCTUATION = Object.entries({ ParenBoth: '(#)', ParenR: '#)', Period: '#.', Minus: '#-' });

/** Text in slides, charts and diagrams. `listStyles` are those that a shape inherits, nearest first. */
export function drawingDialect(listStyles: (Element | undefined)[] = []): Dialect {
  let body: Element | undefined;
  let counts: ({ scheme: string; number: number } | undefined)[] = [];

  function labelOf(paragraph: Element): string {
    if (paragraph.parent !== body) counts = [];
    body = paragraph.parent;
    if (!textOf(paragraph).trim()) return '';
    const own = child(paragraph, 'pPr');
    const depth = Number(own?.attributes.lvl?.match(/^\d$/)?.[0] ?? 0);
    const levels = [own, ...listStyles.map((style) => child(style, `lvl${depth + 1}pPr`))];
    const bullets = levels.map((level) =>
      ['buAutoNum', 'buNone', 'buChar', 'buBlip'].map((name) => child(level, name)),
    );
    const bullet = bullets.flat().find(Boolean);
    const previous = counts[depth];
    counts.length = depth;
    const { type, startAt = '1' } = bullet?.attributes ?? {};
    if (!type) return '';
    // A list goes on only while its items agree on how it is numbered.
    const scheme = `${type} ${startAt}`;
    const number = previous?.scheme === scheme ? previous.number + 1 : Number(startAt);
    counts[depth] = { scheme, number };
    const format = FORMATS.find(([start]) => type.startsWith(start))?.[1];
    const pattern = PUNCTUATION.find(([end]) => type.endsWith(end))?.[1] ?? '#';
    return pattern.replace('#', numeral(number, format));
  }

  return { labelOf, lookOf, textFor };
}

function lookOf(run: Element): Look {
  const { strike = 'noStrike', baseline = '0' } = child(run, 'rPr')?.attributes ?? {};
  if (strike !== 'noStrike' || run.attributes.type === 'slidenum') return 'unread';
  const shift = Number.parseFloat(baseline);
  if (shift > 0) return 'raised';
  return shift < 0 ? 'lowered' : 'plain';
}

function textFor(element: Element): string | undefined {
  if (localName(element) !== 't') return undefined;
  const settings = element.parent?.children.find((node) => typeof node !== 'string');
  return readSymbols(textOf(element), child(settings, 'sym')?.attributes.typeface);
}
