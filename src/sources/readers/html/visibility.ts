import { childElements, type Element, lineage, shortTextOf } from '../markup.ts';
import { isAccordion } from './labels.ts';
import { isBox } from './tags.ts';

// Style sheets aren't loaded, so what is hidden or struck is known from tags, inline styles and customary classes.

const HIDING_STYLE =
  /(?:^|[;\s])(?:display\s*:\s*none|visibility\s*:\s*hidden|(?:left|text-indent)\s*:\s*-\d{4})/i;
/** On a box, these are often undone by what is inside it. */
const VANISHING_TEXT = /(?:^|[;\s])(?:font-size\s*:\s*0(?:px|pt|em)?|opacity\s*:\s*0)\s*(?:[;!]|$)/i;
const FADES_IN = /transform|transition|animation/i;
const HIDING_CLASS = /(?:^|\s)(?:hidden|hide|d-none|noprint)(?:\s|$)/;
const SHOWN_WHEN_WIDE = /(?::|\bd-(?:sm|md|lg|xl)-)(?:block|flex|grid|inline|table)/;
const SPOKEN_ONLY =
  /(?:^|[\s_-])(?:sr-only|visually-?hidden|screen-?reader(?:-text|-only)?|off-?screen|show-for-sr)(?:\s|$)/i;
const STRUCK_STYLE = /text-decoration(?:-line)?\s*:[^;]{0,40}line-through/i;
const STRUCK_CLASS =
  /(?:^|\s)(?:line-through|text-decoration-line-through|(?:\w+-text-)?strike(?:-?through)?)(?:\s|$)/;
/** React sends the late parts of a page hidden, and moves them into place as they arrive. */
const STREAMED_ID = /^S:\w+$/;
const LONGEST_QUESTION = 200;
const LONGEST_NUMBER = 40;

export function isHidden(element: Element): boolean {
  const { hidden, style = '', class: classes = '' } = element.attributes;
  if (SPOKEN_ONLY.test(classes)) return !spellsOutNumber(element);
  const isOutOfSight =
    hidden !== undefined ||
    isUnspoken(element) ||
    HIDING_STYLE.test(style) ||
    (VANISHING_TEXT.test(style) && !FADES_IN.test(style) && childElements(element).length === 0) ||
    (HIDING_CLASS.test(classes) && !SHOWN_WHEN_WIDE.test(classes));
  return isOutOfSight && !opensOnClick(element) && !STREAMED_ID.test(element.attributes.id ?? '');
}

export function isStruck({ tag, attributes }: Element): boolean {
  return (
    tag === 'del' ||
    tag === 's' ||
    tag === 'strike' ||
    STRUCK_STYLE.test(attributes.style ?? '') ||
    STRUCK_CLASS.test(attributes.class ?? '')
  );
}

function isUnspoken({ attributes }: Element): boolean {
  return attributes['aria-hidden'] === 'true';
}

/** A price that is drawn in pieces is given whole to screen readers, just before them. */
function spellsOutNumber(element: Element): boolean {
  const siblings = element.parent && element.parent.children.length < 10 ? childElements(element.parent) : [];
  const digitsOf = (node: Element): string => shortTextOf(node, LONGEST_NUMBER)?.replace(/\D/g, '') ?? '';
  const digits = digitsOf(element);
  return digits !== '' && siblings.some((sibling) => isUnspoken(sibling) && digitsOf(sibling) === digits);
}

/** A tab's panel or a folded answer is part of the page, one click away. */
function opensOnClick(element: Element): boolean {
  const { attributes, parent } = element;
  const [question, answer] = parent && parent.children.length < 6 ? childElements(parent) : [];
  return (
    (answer === element &&
      isBox(element) &&
      !!question &&
      /[?？]\W*$/.test(shortTextOf(question, LONGEST_QUESTION) ?? '')) ||
    attributes.hidden === 'until-found' ||
    attributes.role === 'tabpanel' ||
    (attributes.role === 'region' && attributes['aria-labelledby'] !== undefined) ||
    (isBox(element) && lineage(element).slice(0, 3).some(isAccordion))
  );
}
