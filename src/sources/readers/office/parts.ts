import { posix } from 'node:path';
import { type Unzipped, unzipSync } from 'fflate';
import { Failure } from '../../../failure.ts';
import { MAX_UNZIPPED_BYTES, MAX_XML_ELEMENTS } from '../../limits.ts';
import { checkSize } from '../../size.ts';
import { type Element, parseMarkup } from '../markup.ts';
import { descendants } from './xml.ts';

/** The XML files inside a DOCX or PPTX, by path. */
export interface Parts {
  /** Every entry of the zip, unpacked or not. */
  paths: string[];
  /** The part's outermost element. */
  read(path: string | undefined): Element | undefined;
}

const WITH_TEXT =
  /^(?:word\/(?:(?:document|styles|header|footer)\d*|numbering|footnotes|endnotes)|ppt\/(?:presentation|(?:slides|notesSlides|slideLayouts|slideMasters)\/[^/]+)|docProps\/core|.*\/(?:charts\/chart|diagrams\/data)[^/]*)\.xml$|\.rels$/;
const LESS_THAN = 0x3c;
const SLASH = 0x2f;

/** Unpacks only the parts that bear on the text. fflate never writes past an entry's declared size, so that is a true bound. */
export function unzipParts(bytes: Uint8Array): Parts {
  const paths: string[] = [];
  let size = 0;
  let files: Unzipped;
  try {
    files = unzipSync(bytes, {
      filter({ name, originalSize }) {
        paths.push(name);
        if (!WITH_TEXT.test(name)) return false;
        size += originalSize;
        checkSize(size, MAX_UNZIPPED_BYTES);
        return true;
      },
    });
  } catch (error) {
    throw error instanceof Failure ? error : new Failure('damaged_document');
  }

  // Counted at every reading, since a thousand slides can all point to one large chart.
  const parsed = { bytes: 0, elements: 0 };
  function read(path = ''): Element | undefined {
    const file = Object.hasOwn(files, path) && files[path];
    if (!file) return undefined;
    parsed.bytes += file.length;
    checkSize(parsed.bytes, MAX_UNZIPPED_BYTES);
    for (let at = file.indexOf(LESS_THAN); at !== -1; at = file.indexOf(LESS_THAN, at + 1))
      if (file[at + 1] !== SLASH) parsed.elements++;
    if (parsed.elements > MAX_XML_ELEMENTS)
      throw new Failure('too_many_elements', { limit: MAX_XML_ELEMENTS });
    return parseMarkup(new TextDecoder().decode(file), 'xml').children.find(
      (node) => typeof node !== 'string',
    );
  }
  return { paths, read };
}

export function requirePart(parts: Parts, path: string | undefined): Element {
  const part = parts.read(path);
  if (!part) throw new Failure('damaged_document');
  return part;
}

/** The parts that one part refers to, by the ids that it uses for them. */
export function relationsOf(parts: Parts, path: string): Map<string | undefined, string> {
  const { dir, base } = posix.parse(path);
  return new Map(
    descendants(parts.read(`${dir}/_rels/${base}.rels`), 'Relationship').map(({ attributes }) => [
      attributes.Id,
      posix.resolve('/', dir, attributes.Target ?? '').slice(1),
    ]),
  );
}
