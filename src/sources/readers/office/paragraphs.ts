import { childElements, type Element, textOf } from '../markup.ts';

/** Furigana, deleted or moved-away text, paragraph settings, and the second copy of a text box kept for old readers. */
const SKIPPED = new Set(['rt', 'del', 'moveFrom', 'pPr', 'Fallback']);
const CHARACTERS = new Map([
  ['br', '\n'],
  ['cr', '\n'],
  ['tab', ' '],
  ['noBreakHyphen', '-'],
]);

/** The tag without its prefix. Word and PowerPoint name paragraphs, runs and tables alike but for that. */
export function localName({ tag }: Element): string {
  return tag.slice(tag.indexOf(':') + 1);
}

/** The paragraphs of a document or slide. A table's row counts as one. */
export function paragraphsOf(root: Element): string[] {
  return inline(root)
    .split('\n\n')
    .map((paragraph) => paragraph.trim())
    .filter(Boolean);
}

function inline(element: Element): string {
  const name = localName(element);
  if (SKIPPED.has(name)) return '';
  if (name === 't') return textOf(element);
  if (name === 'tr') return `\n\n${cellsOf(element).join(' | ')}\n\n`;
  const text = CHARACTERS.get(name) ?? childElements(element).map(inline).join('');
  return name === 'p' ? `\n\n${text}\n\n` : text;
}

function cellsOf(row: Element): string[] {
  const cells = childElements(row).filter((child) => /^(?:tc|sdt)$/.test(localName(child)));
  const texts = cells.map((cell) => paragraphsOf(cell).join(' '));
  return texts.some(Boolean) ? texts : [];
}
