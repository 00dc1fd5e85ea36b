import { posix } from 'node:path';
import { type Unzipped, unzipSync } from 'fflate';
import { Failure } from '../../../failure.ts';
import { MAX_UNZIPPED_BYTES } from '../../limits.ts';
import { checkSize } from '../../size.ts';
import { type Element, findAll, parseMarkup } from '../markup.ts';

/** The XML files inside a DOCX or PPTX, by path. */
export interface Parts {
  /** Every entry of the zip, unpacked or not. */
  paths: string[];
  read(path: string): Element | undefined;
}

const WITH_TEXT =
  /^(?:word\/document\d*|ppt\/(?:presentation|(?:slides|notesSlides)\/[^/]+)|docProps\/core)\.xml$|^ppt\/.*\.rels$/;

/** Unpacks only the parts that hold text. fflate never writes past an entry's declared size, so that is a true bound. */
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
  return { paths, read: (path) => files[path] && parseMarkup(new TextDecoder().decode(files[path]), 'xml') };
}

/** The parts that one part refers to, by the ids that it uses for them. */
export function relationsOf(parts: Parts, path: string): Map<string | undefined, string> {
  const { dir, base } = posix.parse(path);
  const list = parts.read(`${dir}/_rels/${base}.rels`);
  const relations = list ? findAll(list, ({ tag }) => tag === 'Relationship') : [];
  return new Map(
    relations.map(({ attributes }) => [
      attributes.Id,
      posix.resolve('/', dir, attributes.Target ?? '').slice(1),
    ]),
  );
}
