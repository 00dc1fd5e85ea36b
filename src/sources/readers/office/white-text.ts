import { type Element, findAll, textOf } from '../markup.ts';
import type { Parts } from './parts.ts';
import { inherited } from './word-styles.ts';
import { child, localName, setting } from './xml.ts';

/** A page's colour, and pictures and shapes that float. */
const BACKDROP = /^(?:background|anchor|pict)$/;
/** What makes white letters stand out. */
const CONTRAST = /^(?:shd|highlight|outline|shadow|emboss|imprint|glow|textOutline|textFill)$/;

/** Whether a run is surely unseen. `holders` are the run and its styles, nearest first. */
export type IsWhiteOnWhite = (run: Element, paragraph: Element, holders: Element[]) => boolean;

/** Nothing is laid out, so white text counts as seen wherever anything could lie behind it. */
export function whiteTextTest(parts: Parts, document: Element): IsWhiteOnWhite {
  const margins = parts.paths.filter((path) => /^word\/(?:header|footer)\d*\.xml$/.test(path));
  let hasBackdrop: boolean | undefined;
  return (run, paragraph, holders) => {
    const isWhite = /^ffffff$/i.test(setting(inherited(holders, 'rPr', 'color')) ?? '');
    if (!isWhite || !textOf(run).trim() || paragraph.parent?.parent !== document) return false;
    hasBackdrop ??= [document, ...margins.map(parts.read)].some((part) => has(part, BACKDROP));
    return !hasBackdrop && ![child(paragraph, 'pPr'), ...holders].some((holder) => has(holder, CONTRAST));
  };
}

function has(root: Element | undefined, name: RegExp): boolean {
  return root !== undefined && findAll(root, (element) => name.test(localName(element))).length > 0;
}
