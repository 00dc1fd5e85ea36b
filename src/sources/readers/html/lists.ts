import { childElements, type Element } from '../markup.ts';
import { numeral } from '../numerals.ts';
import { isBox } from './tags.ts';
import { isHidden } from './visibility.ts';

const STYLE_TYPE = /list-style(?:-type)?\s*:\s*([a-z-]+)/i;
const TYPES: Record<string, string> = {
  decimal: '1',
  'lower-alpha': 'a',
  'lower-latin': 'a',
  'upper-alpha': 'A',
  'upper-latin': 'A',
  'lower-roman': 'i',
  'upper-roman': 'I',
};
const UNNUMBERED_CLASS = /list-none|unstyled|no-?(?:style|bullet)|inline|breadcrumb|carousel|linenums/i;
/** A Slack canvas writes every list as `ul`, and gives its kind on the box around it. */
const CANVAS = { numbered: '6', checklist: '7' };

/** Gives a list's items the numbers or checkboxes that are drawn before them, since the text may refer to "step 3". */
export function markItems(list: Element): void {
  const items = childElements(list).filter((item) => item.tag === 'li' && !isHidden(item));
  const canvasStyle = canvasStyleOf(list);
  if (canvasStyle === CANVAS.checklist) {
    for (const item of items)
      item.marker = /(?:^|\s)checked\b/.test(item.attributes.class ?? '') ? '[x]' : '[ ]';
    return;
  }
  const type = canvasStyle === CANVAS.numbered ? '1' : numberingOf(list, items);
  if (!type) return;
  const step = list.attributes.reversed === undefined ? 1 : -1;
  let number = integer(list.attributes.start) ?? (step === 1 ? 1 : items.length);
  for (const item of items) {
    number = integer(item.attributes.value) ?? number;
    if (!/none/.test(item.attributes.style?.match(STYLE_TYPE)?.[1] ?? ''))
      item.marker = `${itemNumber(number, item.attributes.type ?? type)}.`;
    number += step;
  }
}

function canvasStyleOf({ parent }: Element): string | undefined {
  if (parent && /^(?:ul|ol|li)$/.test(parent.tag)) return canvasStyleOf(parent);
  return parent?.attributes['data-section-style'];
}

function numberingOf({ tag, attributes }: Element, items: Element[]): string | undefined {
  if (tag !== 'ol') return undefined;
  const style = attributes.style?.match(STYLE_TYPE)?.[1]?.toLowerCase();
  if (style && /none|disc|circle|square/.test(style)) return undefined;
  if (style || attributes.type) return TYPES[style ?? ''] ?? attributes.type ?? '1';
  // A list of cards or comments is styled without numbers.
  const holdsCards = items.every((item) => item.attributes.class && childElements(item).some(isBox));
  return holdsCards || UNNUMBERED_CLASS.test(attributes.class ?? '') ? undefined : '1';
}

function integer(text = ''): number | undefined {
  return /^\s*-?\d{1,9}\s*$/.test(text) ? Number(text) : undefined;
}

function itemNumber(number: number, type: string): string {
  if (number < 1 || !/^[ai]$/i.test(type)) return String(number);
  const text = /a/i.test(type) ? inLetters(number) : numeral(number, 'lowerRoman');
  return /[AI]/.test(type) ? text.toUpperCase() : text;
}

/** After z come aa and ab, where Word would go on with aa and bb. */
function inLetters(number: number): string {
  return number === 0
    ? ''
    : inLetters(Math.floor((number - 1) / 26)) + String.fromCharCode(97 + ((number - 1) % 26));
}
