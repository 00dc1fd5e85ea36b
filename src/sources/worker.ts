import { serve } from '../workers/serve.ts';
import { digestOf } from './digest.ts';
import { extract } from './extract.ts';
import { type Extracted, toSource } from './extracted.ts';
import { readPlain } from './readers/plain.ts';
import type { RawDocument } from './readers/readers.ts';
import type { Source } from './source.ts';

export interface Digested {
  source: Source;
  digest: string;
}

async function digested(extracted: Extracted, name?: string): Promise<Digested> {
  const source = await toSource(extracted, name);
  return { source, digest: digestOf(source) };
}

export const tasks = {
  readText(text: string): Promise<Digested> {
    return digested(readPlain(text));
  },

  readPassages(extracted: Extracted): Promise<Digested> {
    return digested(extracted);
  },

  async readDocument(document: RawDocument): Promise<Digested> {
    return digested(await extract(document), document.name);
  },

  /** Loads what a web page needs. */
  async warmUp(_: undefined): Promise<void> {
    await Promise.all([import('./readers/decode.ts'), import('./readers/html/page.ts')]);
  },
};

export default serve(tasks);
