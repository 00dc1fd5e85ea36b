import { childElements, type Element, findAll, shortTextOf, textOf } from '../markup.ts';
import { lower, readRaised } from '../raised.ts';
import { fieldValue } from './forms.ts';
import { markItems } from './lists.ts';
import { equationIn } from './math.ts';
import { isDataRow } from './plain-text.ts';
import { isBlock, isEmbedded, isNeverRead, setOf } from './tags.ts';
import { isHidden, isStruck } from './visibility.ts';

type Node = Element | string;

/** Longer text in a `sup` or `sub` is small print, or a tag left open. */
const LONGEST_RUN = 40;
const CONTEXT = 40;
const RAISED_STYLE = /vertical-align\s*:\s*super/i;
const LOWERED_STYLE = /vertical-align\s*:\s*sub/i;
const CENTS_CLASS = /cents|fraction|(?:^|\s)(?:align-)?super(?:script)?(?:\s|$)/i;
const NOTE_LINK = /(?:^|[^a-z])(?:fn|ftn|(?:foot|end)?note|cite)|noteref|backlink/i;
const NOTE_MARK = /^[[(]?(?:\d{1,3}|[*†‡]+)[\])]?$/;
/** The way back from a footnote, or a heading's link to itself, which shows only under the pointer. */
const SIGN_LINK = /^[¶§#↩↑^]\p{M}?$/u;
const GUTTER_CLASS = /line-?n(?:um|o)|gutter|blob-num|(?:^|[\s-])lnt?(?:[\s-]|$)/i;
/** Longer alternative text describes a picture, and isn't a value. */
const LONGEST_ICON_LABEL = 24;
const FILE_NAME = /\.(?:png|gif|jpe?g|svg|webp)$/i;
const SHOWS_WHEN_EMPTY = setOf('img br hr td th');

/**
 * Rewrites a tree so that its text is what a person would see: nothing hidden or struck, no footnote marks or
 * line numbers, and exponents, equations, list numbers and filled-in fields written out.
 */
export function keepShown(root: Element, hides: (element: Element) => boolean = isHidden): void {
  /** The end of the line so far. */
  let before = '';
  let openListings = 0;

  function rewriteChildren(element: Element): void {
    if (element.tag === 'ol' || element.tag === 'ul') markItems(element);
    if (element.tag === 'pre') openListings++;
    const kept: Node[] = [];
    element.children.forEach((child, index) => {
      const isLineEmpty = before === '' && openListings === 0;
      const node = typeof child === 'string' ? child : rewrite(child, element.children[index + 1]);
      // Indentation and icons are half of a page's nodes, and every later pass would have to visit them.
      if (node === '' || (isLineEmpty && isBlank(node))) return;
      if (typeof node === 'string') before = node.length > CONTEXT ? node : before.slice(-CONTEXT) + node;
      kept.push(node);
    });
    if (element.tag === 'pre') openListings--;
    element.children = kept.slice();
  }

  function rewrite(element: Element, next?: Node): Node {
    const equation = equationIn(element, next);
    if (equation !== undefined)
      return withText(element, element.tag !== 'math' && hides(element) ? '' : equation);
    if (isNeverRead(element) || hides(element)) return '';
    // These still take up room: an icon keeps two numbers apart, and a struck cell keeps its column.
    if (isEmbedded(element) || (isStruck(element) && isBlock(element))) return { ...element, children: [] };
    if (isStruck(element)) return '';
    if (isNoteMark(element) || isLineNumbers(element, next)) return '';
    const value = fieldValue(element);
    if (value !== undefined) return withText({ ...element, tag: 'output' }, value);

    const breaksLine = isBlock(element) || element.tag === 'br';
    const start = breaksLine ? '' : before;
    before = start;
    rewriteChildren(element);
    if (isDataRow(element)) writeOutIcons(element);
    if (breaksLine) before = '';
    const shifted = breaksLine ? undefined : shiftedText(element, start, next);
    if (shifted === undefined) return element;
    before = start;
    return shifted;
  }

  function withText(element: Element, text: string): Node {
    before += text;
    return text && { ...element, children: [text] };
  }

  rewriteChildren(root);
}

/** In a row with text, a cell that is only an icon, such as a tick, says what its alternative text does. */
function writeOutIcons(row: Element): void {
  const cells = childElements(row);
  const wordless = cells.filter((cell) => shortTextOf(cell, 0) === '');
  if (wordless.length === cells.length) return;
  for (const cell of wordless) {
    const [icon, other] = findAll(cell, ({ tag }) => tag === 'img' || tag === 'a');
    const label = icon?.attributes.alt?.trim();
    if (label && !other && label.length <= LONGEST_ICON_LABEL && !FILE_NAME.test(label))
      cell.children = [label];
  }
}

function isBlank(node: Node): boolean {
  if (typeof node === 'string') return node.trim() === '';
  return node.children.length === 0 && !SHOWS_WHEN_EMPTY.has(node.tag);
}

function shiftedText(element: Element, before: string, next: Node = ''): string | undefined {
  const { style = '', class: classes = '' } = element.attributes;
  const isLowered = element.tag === 'sub' || LOWERED_STYLE.test(style);
  const isRaised =
    element.tag === 'sup' ||
    RAISED_STYLE.test(style) ||
    (CENTS_CLASS.test(classes) && /\d\.?$/.test(before.slice(-2)));
  if ((!isLowered && !isRaised) || shortTextOf(element, LONGEST_RUN) === undefined) return undefined;
  const run = textOf(element);
  if (isLowered) return /^\s?$/.test(before.slice(-1)) && /\p{L}{3}/u.test(run) ? run : lower(run);
  // A link makes a raised number a footnote's mark, whatever it follows.
  const isLinked = findAll(element, leadsWithinPage).length > 0;
  if (isLinked || (element.parent && leadsWithinPage(element.parent) && element.parent.children.length === 1))
    return '';
  return readRaised(before, run, typeof next === 'string' ? next : shortTextOf(next, CONTEXT));
}

function leadsWithinPage({ tag, attributes }: Element): boolean {
  return tag === 'a' && !!attributes.href?.includes('#');
}

/** A mark that a style sheet raises, known by where its link leads. */
function isNoteMark(element: Element): boolean {
  if (element.tag !== 'a') return false;
  const text = shortTextOf(element, 5) ?? '';
  const { href = '', class: classes, role } = element.attributes;
  return (
    SIGN_LINK.test(text) ||
    (NOTE_MARK.test(text) && NOTE_LINK.test(`${href.split('#')[1]} ${classes} ${role}`))
  );
}

/** Beside a listing: numbers alone in an element that is named for them, or counting up in the cell before the code. */
function isLineNumbers(element: Element, next?: Node): boolean {
  const isNamed = GUTTER_CLASS.test(element.attributes.class ?? '');
  const precedesCode =
    element.tag === 'td' && typeof next === 'object' && childElements(next).some(({ tag }) => tag === 'pre');
  if (!isNamed && !precedesCode) return false;
  const isNumbers = (node: Node): boolean =>
    typeof node === 'string' ? /^[\d\s.:|]*$/.test(node) : node.children.every(isNumbers);
  if (!isNumbers(element)) return false;
  // A layout grid has gutters too, and what they hold is no line number.
  if (/gutter/i.test(element.attributes.class ?? '') && !/^\s*1/.test(textOf(element))) return false;
  return isNamed || /^\s*1\s*2/.test(textOf(element));
}
