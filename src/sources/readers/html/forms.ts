import { type Element, findAll, shortTextOf, textOf } from '../markup.ts';

const TYPED_INPUT = /^(?:text|number|date|time|datetime-local|month|week|email|tel|url)$/i;
const UNTICKED = '[ ] ';
/** In characters. Some sites put a form around the whole page. */
const LONGEST_FORM = 2000;

/** What a form's field shows, if the element is one. A prompt for an empty field is no value. */
export function fieldValue(element: Element): string | undefined {
  switch (element.tag) {
    case 'input': {
      const { type = 'text', value = '', checked } = element.attributes;
      if (/^(?:checkbox|radio)$/i.test(type)) return checked === undefined ? UNTICKED : '[x] ';
      return TYPED_INPUT.test(type) && value.trim() ? ` ${value} ` : '';
    }
    case 'textarea':
      // Scripts keep their templates and data in text areas.
      return /^\s*(?:[<{[]|$)/.test(textOf(element)) ? '' : ` ${textOf(element)} `;
    case 'select':
      return findAll(
        element,
        ({ attributes }) => attributes.selected !== undefined && attributes.value !== '',
      )
        .map((option) => ` ${textOf(option).trim()}`)
        .join(',');
    default:
      return undefined;
  }
}

/** A form or a label that waits to be filled in. Fields have become `output` elements by now, if they show anything. */
export function isBlankForm(element: Element): boolean {
  if (element.tag !== 'form' && element.tag !== 'label') return false;
  const box = (element.tag === 'label' && element.parent) || element;
  if (box.children.length > 100 || shortTextOf(box, LONGEST_FORM) === undefined) return false;
  return findAll(box, (inner) => inner.tag === 'output' && textOf(inner) !== UNTICKED).length === 0;
}
