import { childElements, type Element, findAll, textOf } from '../markup.ts';
import { lower, raise } from '../raised.ts';

/** KaTeX, MathJax and MediaWiki draw an equation in pieces, beside a hidden copy in MathML. */
const DRAWN_EQUATION = /(?:^|\s)(?:katex|mwe-math-element|MathJax(?:_[A-Za-z]+)?)(?:\s|$)/;
const SPACED_OPERATOR = /^[=≈≠<>≤≥×·→∈]$/;
/** Marks for multiplication and function application, which draw nothing. */
const INVISIBLE_OPERATORS = /[\u2061-\u2064]/g;

/** An equation on one line, if the element is one. One that the page has only as TeX stays TeX. */
export function equationIn(element: Element, next?: Element | string): string | undefined {
  const { tag, attributes } = element;
  if (tag === 'math') return linear(element);
  if (isTex(element)) return textOf(element);
  if (tag !== 'mjx-container' && !DRAWN_EQUATION.test(attributes.class ?? '')) return undefined;
  // MathJax 2 keeps the TeX in a script after its drawings, and that is read instead.
  if (attributes.class?.includes('MathJax_Preview') || (typeof next === 'object' && isTex(next))) return '';
  const [math] = findAll(element, (inner) => inner.tag === 'math');
  return math && linear(math);
}

function isTex({ tag, attributes }: Element): boolean {
  return tag === 'script' && !!attributes.type?.startsWith('math/tex');
}

function linear(element: Element): string {
  const children = childElements(element);
  if (/^(?:annotation|annotation-xml|mphantom)$/.test(element.tag)) return '';
  if (children.length === 0) {
    const text = textOf(element).replace(INVISIBLE_OPERATORS, '');
    if (element.tag === 'mtext') return text;
    return SPACED_OPERATOR.test(text.trim()) ? ` ${text.trim()} ` : text.trim();
  }
  const parts = children.map(linear);
  const [first = '', second = '', third = ''] = parts;
  switch (element.tag) {
    case 'msup':
      return first + raise(second);
    case 'msub':
    case 'munder':
      return first + lower(second);
    case 'mover':
      return /[\p{L}\p{N}]/u.test(second) ? first + raise(second) : first + second;
    case 'msubsup':
    case 'munderover':
      return first + lower(second) + raise(third);
    case 'mfrac':
      return `${grouped(first)}/${grouped(second)}`;
    case 'msqrt':
      return `√${grouped(inRow(children, parts))}`;
    case 'mroot':
      return `${raise(second)}√${grouped(first)}`;
    case 'mfenced':
      return `${element.attributes.open ?? '('}${parts.join(', ')}${element.attributes.close ?? ')'}`;
    case 'mtable':
      return parts.join('; ');
    case 'mtr':
    case 'mmultiscripts':
      return parts.join(' ');
    default:
      return inRow(children, parts);
  }
}

/** A fraction is set off from its neighbours: 2½ is `2 1/2`. So is a number from a number. */
function inRow(children: Element[], parts: string[]): string {
  const isApart = (index: number): boolean =>
    children[index]?.tag === 'mfrac' ||
    children[index - 1]?.tag === 'mfrac' ||
    /^\d\d/.test(`${parts[index - 1]?.slice(-1)}${parts[index]?.charAt(0)}`);
  return parts.map((part, index) => (index > 0 && isApart(index) ? ` ${part}` : part)).join('');
}

function grouped(text: string): string {
  return /^(?:[\d.,]+|\p{L}\p{No}*)$/u.test(text) ? text : `(${text})`;
}
