import { exactWords } from '../../../text/length.ts';
import type { Extracted } from '../../extracted.ts';
import { type Element, removeAll, textOf } from '../markup.ts';
import { withoutReferences } from '../references.ts';
import { graphicText } from './graphics.ts';
import { type Dialect, type Look, paragraphsOf } from './paragraphs.ts';
import { type Parts, relationsOf, requirePart } from './parts.ts';
import { readSymbols } from './symbols.ts';
import { type IsWhiteOnWhite, whiteTextTest } from './white-text.ts';
import { wordNumbering } from './word-numbering.ts';
import { reliesOnPictures } from './word-pictures.ts';
import { inherited, readStyles, type Styles, styleIdOf } from './word-styles.ts';
import { byAttribute, child, children, descendants, isOn, localName, setting } from './xml.ts';

const ABSTRACT = /^(?:\d\.? )?(?:abstract|概要|要旨|あらまし|抄録)(?:$|[.:：—])/i;

export function extractWord(parts: Parts, path: string): Extracted {
  const document = requirePart(parts, path);
  const styles = readStyles(parts.read(parts.paths.find((name) => /^word\/styles\d*\.xml$/.test(name))));
  // A style's id is translated, as to `a3` in Japanese Word, but its name is not.
  const styleName = (element: Element): string => {
    const id = styleIdOf(element);
    return setting(styles(id)[0], 'name') ?? id ?? '';
  };
  // The contents repeat the headings, each with a page number that would read as part of it.
  removeAll(document, (element) => /^toc ?\d$/i.test(styleName(element)));

  const dialect = wordDialect(parts, path, styles, whiteTextTest(parts, document));
  const all = paragraphsOf(document, dialect).map((text) => ({ text }));
  const passages = withoutReferences(all);
  const isPaper = passages.length < all.length && passages.some(({ text }) => ABSTRACT.test(text));
  const heading = descendants(document, 'p').find((paragraph) => styleName(paragraph) === 'Title');
  const words = exactWords(all.map(({ text }) => text).join(' '));
  return {
    title: heading && paragraphsOf(heading, { ...dialect, labelOf: () => '' })[0],
    kind: isPaper ? 'paper' : undefined,
    passages,
    omitted: reliesOnPictures(document, words) ? [{ what: 'pictures' }] : [],
  };
}

function wordDialect(parts: Parts, path: string, styles: Styles, isWhiteOnWhite: IsWhiteOnWhite): Dialect {
  const relations = relationsOf(parts, path);
  const nextLabel = wordNumbering(parts.read('word/numbering.xml'), styles);
  const notes = new Map(
    ['footnote', 'endnote'].map((kind) => [
      `${kind}Reference`,
      byAttribute(children(parts.read(`word/${kind}s.xml`), kind), 'w:id'),
    ]),
  );
  /** For each field that has begun, whether it is still in its code, which may hold other fields' results. */
  let fields: boolean[] = [];
  let font: string | undefined;
  /** Whether the rest of the run is a footnote's mark that the author typed. */
  let isNoteMark = false;

  function readFieldMark(mark: Element): string {
    const type = mark.attributes['w:fldCharType'];
    if (type !== 'begin') fields.pop();
    if (type !== 'end') fields.push(type === 'begin' || fields.at(-1) === true);
    return formValue(child(mark, 'ffData'));
  }

  const dialect: Dialect = {
    labelOf(paragraph) {
      fields = [];
      return nextLabel(paragraph);
    },
    lookOf(run, paragraph) {
      font = child(run, 'rPr', 'rFonts')?.attributes['w:ascii'];
      isNoteMark = false;
      const holders = [run, ...styles(setting(run, 'rPr', 'rStyle')), ...styles(styleIdOf(paragraph))];
      return isWhiteOnWhite(run, paragraph, holders) ? 'unread' : lookOf(holders);
    },
    textFor(element) {
      const name = localName(element);
      if (name === 'fldChar') return readFieldMark(element);
      if (name === 'sym') return symbolOf(element);
      if (element.attributes['w:customMarkFollows']) isNoteMark = true;
      if (name !== 't') return undefined;
      return fields.at(-1) || isNoteMark ? '' : readSymbols(textOf(element), font);
    },
    referredTo(element) {
      const id = element.attributes['w:id'];
      const unread = notes.get(localName(element));
      const note = unread?.get(id);
      unread?.delete(id);
      return note ? paragraphsOf(note, dialect) : graphicText(element, parts, relations);
    },
  };
  return dialect;
}

function lookOf(holders: Element[]): Look {
  const property = (name: string): Element | undefined => inherited(holders, 'rPr', name);
  if (['vanish', 'strike', 'dstrike'].some((name) => isOn(property(name)))) return 'unread';
  const alignment = setting(property('vertAlign'));
  if (alignment === 'superscript') return 'raised';
  return alignment === 'subscript' ? 'lowered' : 'plain';
}

function symbolOf({ attributes }: Element): string {
  const place = Number.parseInt(attributes['w:char'] ?? '', 16);
  return readSymbols(String.fromCharCode(place > 0xff ? place : 0xf000 + place), attributes['w:font']);
}

/** A legacy check box or drop-down list keeps its value in its settings, and has no text. */
function formValue(field: Element | undefined): string {
  const box = child(field, 'checkBox');
  if (box) return isOn(child(box, 'checked') ?? child(box, 'default')) ? '☒' : '☐';
  const list = child(field, 'ddList');
  const chosen = Number(setting(list, 'result') ?? setting(list, 'default') ?? 0);
  return setting(children(list, 'listEntry')[chosen]) ?? '';
}
