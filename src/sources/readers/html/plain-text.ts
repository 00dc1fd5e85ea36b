import { childElements, type Element } from '../markup.ts';
import { isBlock, setOf } from './tags.ts';

const EMPHASIS = setOf('em strong ins mark small abbr wbr nobr');
const CONTROLS = setOf('button label output');

/** Writes an element out as a reader would see it: a blank line between blocks, code as it is, a row to a line. */
export function toPlainText(root: Element): string {
  return paragraphsOf(root).join('\n\n');
}

export function paragraphsOf(root: Element, without?: Set<Element>): string[] {
  const paragraphs: string[] = [];
  let line = '';
  /** A list item's number, waiting for its text. */
  let marker = '';
  let lastCharacter = '';
  /** The apartness of the elements that have ended or begun since the last text. */
  let edges = 0;

  function write(text: string): void {
    if (text === '') return;
    if (edges > 0 && runsTogether(lastCharacter, text.charAt(0), edges)) line += ' ';
    line += text;
    lastCharacter = text.charAt(text.length - 1);
    edges = 0;
  }

  function endParagraph(): void {
    if (line === '') return;
    const text = line.replace(/ {2,}/g, ' ').replace(/ ?\n ?/g, '\n');
    for (const paragraph of text.split(/\n{2,}/)) {
      if (!paragraph.trim()) continue;
      paragraphs.push(marker + paragraph.trim());
      marker = '';
    }
    line = '';
  }

  function visit(node: Element | string): void {
    if (typeof node === 'string') write(collapse(node));
    else if (without?.has(node)) write(isBlock(node) ? '\n\n' : ' ');
    else if (node.tag === 'br') write('\n');
    else if (isBlock(node)) visitBlock(node);
    else {
      const apartness = apartnessOf(node);
      edges += apartness;
      node.children.forEach(visit);
      edges += apartness;
    }
  }

  function visitBlock(block: Element): void {
    endParagraph();
    if (block.marker) marker += `${block.marker} `;
    if (block.tag === 'pre') paragraphs.push(verbatim(block).trimEnd());
    else if (isDataRow(block)) line = cellsOf(block).join(' | ');
    else block.children.forEach(visit);
    endParagraph();
    if (block.marker) marker = '';
  }

  visit(root);
  endParagraph();
  return paragraphs;
}

/** Emphasis, and the spans in which editors split a line, flow with the text. Other elements may be boxes of their own. */
function apartnessOf({ tag, attributes }: Element): number {
  if (CONTROLS.has(tag)) return 2;
  if (tag === 'span' && !attributes.class) {
    const { style = '', lang } = attributes;
    if (/display|margin|padding|float/.test(style)) return 1;
    return style || lang ? 0 : 0.5;
  }
  return EMPHASIS.has(tag) && !attributes.class ? 0 : 1;
}

/** Two numbers, or a word and a capital, need little to be told apart. A number and its unit may well be one word. */
function runsTogether(last: string, next: string, edges: number): boolean {
  if (/\d\d|\p{Ll}\p{Lu}/u.test(last + next)) return edges >= 1;
  return edges >= 2 && /[\p{Ll}\d)%][\p{Lu}\d\p{Sc}]/u.test(last + next);
}

/** Where Japanese or Chinese is wrapped in the markup, the line break stands for nothing. */
const UNSPACED_WRAP = /(?<=[\u3001-\u9fff\uff01-\uff9f])\r?\n[ \t]*(?=[\u3001-\u9fff\uff01-\uff9f])/g;

function collapse(text: string): string {
  const unwrapped = text.includes('\n') ? text.replace(UNSPACED_WRAP, '') : text;
  return unwrapped.replace(/[ \t\r\n\f\u00a0]{2,}|[\t\r\n\f\u00a0]/g, ' ');
}

function verbatim(node: Element | string): string {
  if (typeof node === 'string') return node;
  const text = node.children.map(verbatim).join('');
  return node.tag === 'br' || (isBlock(node) && !text.endsWith('\n')) ? `${text}\n` : text;
}

/** Older pages are laid out in tables too. There, a cell holds many blocks or lines; in data, a value. */
export function isDataRow(element: Element): boolean {
  return element.tag === 'tr' && childElements(element).every((cell) => countBreaks(cell) <= 2);
}

function countBreaks(element: Element): number {
  let breaks = 0;
  for (const child of childElements(element)) {
    if (child.tag === 'table' || child.tag === 'pre') return Number.POSITIVE_INFINITY;
    breaks += Number(child.tag === 'br' || isBlock(child)) + countBreaks(child);
    if (breaks > 2) break;
  }
  return breaks;
}

function cellsOf(row: Element): string[] {
  const cells = childElements(row).map((cell) => paragraphsOf(cell).join(' ').replaceAll('\n', ' '));
  return cells.filter(Boolean).length > 1 ? cells : cells.filter(Boolean);
}
