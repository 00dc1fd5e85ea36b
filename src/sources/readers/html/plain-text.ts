import { childElements, type Element } from '../markup.ts';
import { isBlock } from './tags.ts';

/** Writes an element out as a reader would see it: a blank line between blocks, code as it is, a row to a line. */
export function toPlainText(root: Element): string {
  return paragraphsOf(root).join('\n\n');
}

export function paragraphsOf(root: Element): string[] {
  const paragraphs: string[] = [];
  let line = '';

  function endParagraph(): void {
    const text = line.replace(/ {2,}/g, ' ').replace(/ ?\n ?/g, '\n');
    for (const paragraph of text.split(/\n{2,}/)) if (paragraph.trim()) paragraphs.push(paragraph.trim());
    line = '';
  }

  function visit(node: Element | string): void {
    if (typeof node === 'string') line += collapse(node);
    else if (node.tag === 'br') line += '\n';
    else if (!isBlock(node)) node.children.forEach(visit);
    else {
      endParagraph();
      if (node.tag === 'pre') paragraphs.push(verbatim(node).trimEnd());
      else if (isDataRow(node)) line = cellsOf(node).join(' | ');
      else node.children.forEach(visit);
      endParagraph();
    }
  }

  visit(root);
  endParagraph();
  return paragraphs;
}

/** Where Japanese or Chinese is wrapped in the markup, the line break stands for nothing. */
const UNSPACED_WRAP = /(?<=[\u3001-\u9fff\uff01-\uff9f])\r?\n[ \t]*(?=[\u3001-\u9fff\uff01-\uff9f])/g;

function collapse(text: string): string {
  return text.replace(UNSPACED_WRAP, '').replace(/[ \t\r\n\f\u00a0]+/g, ' ');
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
