import { childElements, type Element, textOf } from '../markup.ts';
import { lower, readRaised } from '../raised.ts';
import { equationText } from './equations.ts';
import { child, isOn, localName } from './xml.ts';

/** `unread` is text that is hidden or struck out. */
export type Look = 'plain' | 'raised' | 'lowered' | 'unread';

/** What Word and PowerPoint do differently. Each is called in reading order, so it may keep count. */
export interface Dialect {
  /** The number that the program prints before a paragraph, or nothing. */
  labelOf(paragraph: Element): string;
  lookOf(run: Element, paragraph: Element): Look;
  /** Text for an element that only this program has. */
  textFor?(element: Element): string | undefined;
  /** Paragraphs that an element refers to, such as a footnote or a chart. They follow the one that it is in. */
  referredTo?(element: Element): string[] | undefined;
}

interface Span {
  text: string;
  look: Look;
}

/** Furigana, deleted or moved-away text, settings, and the second copy of a text box kept for old readers. */
const SKIPPED = new Set(['rt', 'del', 'moveFrom', 'pPr', 'rPr', 'sdtPr', 'Fallback']);
const CHARACTERS = new Map([
  ['br', '\n'],
  ['cr', '\n'],
  ['tab', ' '],
  ['ptab', ' '],
  ['noBreakHyphen', '-'],
]);

/** The paragraphs of a document or shape, as they are shown. A table's row counts as one. */
export function paragraphsOf(root: Element, dialect: Dialect): string[] {
  /** `notes` takes what would interrupt a paragraph or a row: text boxes, footnotes and charts. */
  function readBlock(element: Element, texts: string[], notes: string[]): void {
    if (isSkipped(element)) return;
    const name = localName(element);
    if (name === 'p') texts.push(readParagraph(element, notes));
    else if (name === 'tr') texts.push(readRow(element, notes));
    else {
      for (const text of dialect.referredTo?.(element) ?? []) notes.push(text);
      for (const inner of childElements(element)) readBlock(inner, texts, notes);
    }
    if (texts === paragraphs) for (const note of notes.splice(0)) texts.push(note);
  }

  function readRow(row: Element, notes: string[]): string {
    const cells = cellsOf(row).map((cell) => {
      const texts: string[] = [];
      readBlock(cell, texts, notes);
      return texts.filter(Boolean).join(' ').replaceAll('\n', ' ');
    });
    return cells.some(Boolean) ? cells.join(' | ') : '';
  }

  function readParagraph(paragraph: Element, notes: string[]): string {
    const label = dialect.labelOf(paragraph);
    const spans: Span[] = [];
    function visit(element: Element, outerLook: Look): void {
      if (isSkipped(element)) return;
      const name = localName(element);
      const look = name === 'r' || name === 'fld' ? dialect.lookOf(element, paragraph) : outerLook;
      // Hidden runs are visited too, since a field may begin or end in one.
      const text = dialect.textFor?.(element) ?? inlineText(element);
      if (look !== 'unread') {
        if (text) addSpan(spans, { text, look });
        if (name === 'txbxContent') readBlock(element, notes, notes);
        for (const note of dialect.referredTo?.(element) ?? []) notes.push(note);
      }
      if (text === undefined && name !== 'txbxContent')
        for (const inner of childElements(element)) visit(inner, look);
    }
    visit(paragraph, 'plain');
    const text = joinSpans(spans).trim();
    return label && text ? `${label} ${text}` : text;
  }

  const paragraphs: string[] = [];
  readBlock(root, paragraphs, []);
  return paragraphs.filter(Boolean);
}

/** A form's control shows a prompt until it is filled in, and the prompt is not an answer. */
function isSkipped(element: Element): boolean {
  const name = localName(element);
  return SKIPPED.has(name) || (name === 'sdt' && isOn(child(element, 'sdtPr', 'showingPlcHdr')));
}

/** A control that stands for a cell keeps its column, even when it is empty. */
function cellsOf(row: Element): Element[] {
  return childElements(row).filter((cell) => /^(?:tc|sdt|customXml)$/.test(localName(cell)));
}

function inlineText(element: Element): string | undefined {
  const name = localName(element);
  if (name === 't') return textOf(element);
  // Spaces keep an equation's numbers apart from those beside it.
  return name === 'oMath' ? ` ${equationText(element)} ` : CHARACTERS.get(name);
}

/** Editing splits runs anywhere, even inside an exponent. */
function addSpan(spans: Span[], span: Span): void {
  const last = spans.at(-1);
  if (last?.look === span.look) last.text += span.text;
  else spans.push(span);
}

function joinSpans(spans: Span[]): string {
  const texts: string[] = [];
  for (const [index, { text, look }] of spans.entries()) {
    if (look === 'raised') texts.push(readRaised(texts.slice(-3).join(''), text, spans[index + 1]?.text));
    else texts.push(look === 'lowered' ? lower(text) : text);
  }
  return texts
    .join('')
    .replace(/ {2,}/g, ' ')
    .replace(/ (?=[.,](?: |$))/g, '');
}
