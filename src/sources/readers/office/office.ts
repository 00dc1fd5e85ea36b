import { Failure } from '../../../failure.ts';
import type { FailureCode } from '../../../phrases/failures.ts';
import type { Extracted } from '../../extracted.ts';
import { checkPages } from '../../size.ts';
import { childElements, type Element, findAll, removeAll, textOf } from '../markup.ts';
import { localName, paragraphsOf } from './paragraphs.ts';
import { type Parts, relationsOf, unzipParts } from './parts.ts';

const PRESENTATION = 'ppt/presentation.xml';
const COMPOUND_FILE_START = 0xd0;

/** Reads a DOCX or PPTX, and names what any other zip is. */
export function extractOffice(bytes: Uint8Array): Extracted {
  if (bytes[0] === COMPOUND_FILE_START) throw new Failure(compoundFileFailure(bytes));
  const parts = unzipParts(bytes);
  const word = parts.paths.find((path) => /^word\/document\d*\.xml$/.test(path));
  if (word) return extractWord(parts, word);
  if (parts.paths.includes(PRESENTATION)) return extractSlides(parts);
  if (parts.paths.some((path) => path.startsWith('xl/'))) throw new Failure('unsupported_spreadsheet');
  throw new Failure(parts.paths.includes('mimetype') ? 'unsupported_office' : 'unsupported_archive');
}

/** Office wraps a password-protected file in the container of its 1997 formats. */
function compoundFileFailure(bytes: Uint8Array): FailureCode {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const has = (stream: string): boolean => file.includes(stream, 0, 'utf16le');
  if (has('EncryptedPackage')) return 'password_protected';
  if (has('__substg1.0_')) return 'unsupported_outlook';
  return has('Workbook') ? 'unsupported_spreadsheet' : 'unsupported_office';
}

function extractWord(parts: Parts, path: string): Extracted {
  const document = required(parts, path);
  const style = named(document, 'pStyle').find(({ attributes }) => attributes['w:val'] === 'Title');
  const heading = style?.parent?.parent;
  return {
    title: heading ? paragraphsOf(heading).join(' ') : declaredTitle(parts),
    passages: paragraphsOf(document).map((text) => ({ text })),
  };
}

function extractSlides(parts: Parts): Extracted {
  // File names keep the order in which slides were made. Only this list has the order in which they are shown.
  const order = named(required(parts, PRESENTATION), 'sldId').flatMap(
    ({ attributes }) => attributes['r:id'] ?? [],
  );
  checkPages(order.length);
  const paths = relationsOf(parts, PRESENTATION);
  let title: string | undefined;

  const passages = order.flatMap((id, index) => {
    const path = paths.get(id) ?? '';
    const slide = required(parts, path);
    if (childElements(slide)[0]?.attributes.show === '0') return [];
    const [heading] = findAll(slide, (shape) => /^(?:title|ctrTitle)$/.test(placeholderOf(shape)));
    if (index === 0 && heading) title = paragraphsOf(heading).join(' ');
    const notesPath = [...relationsOf(parts, path).values()].find((target) =>
      target.includes('notesSlides/'),
    );
    const notes = notesPath ? parts.read(notesPath) : undefined;
    const paragraphs = [...slideParagraphs(slide), ...(notes ? slideParagraphs(notes) : [])];
    return paragraphs.map((text) => ({ text, place: { slide: index + 1 } }));
  });
  return { title: title || declaredTitle(parts), kind: 'slides', passages };
}

/** Leaves out the slide number, date, header and footer. */
function slideParagraphs(slide: Element): string[] {
  removeAll(slide, (shape) => /^(?:sldNum|dt|hdr|ftr)$/.test(placeholderOf(shape)));
  return paragraphsOf(slide);
}

function placeholderOf(shape: Element): string {
  return (localName(shape) === 'sp' && named(shape, 'ph')[0]?.attributes.type) || '';
}

function declaredTitle(parts: Parts): string | undefined {
  const properties = parts.read('docProps/core.xml');
  return properties && named(properties, 'title').map(textOf)[0];
}

function named(root: Element, name: string): Element[] {
  return findAll(root, (element) => localName(element) === name);
}

function required(parts: Parts, path: string): Element {
  const part = parts.read(path);
  if (!part) throw new Failure('damaged_document');
  return part;
}
