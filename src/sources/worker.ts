import { serve } from '../workers/serve.ts';
import { extract } from './extract.ts';
import { type Extracted, toSource } from './extracted.ts';
import { readPlain } from './readers/plain.ts';
import type { RawDocument } from './readers/readers.ts';
import type { Source } from './source.ts';

export const tasks = {
  readText(text: string): Promise<Source> {
    return toSource(readPlain(text));
  },

  readPassages(extracted: Extracted): Promise<Source> {
    return toSource(extracted);
  },

  async readDocument(document: RawDocument): Promise<Source> {
    return toSource(await extract(document), document.name);
  },

  /** Loads what a web page needs. */
  async warmUp(_: undefined): Promise<void> {
    await Promise.all([import('./decode.ts'), import('./readers/html/page.ts')]);
  },
};

export default serve(tasks);
