import { sourceText, toPassages } from '../../src/sources/passages.ts';
import type { Source } from '../../src/sources/source.ts';
import { countWords } from '../../src/text/length.ts';

/** Plain text as a source, without a worker. */
export function sourceOf(text: string, language = 'en', title = ''): Source {
  return {
    title,
    kind: 'article',
    passages: toPassages(text),
    omitted: [],
    language,
    words: countWords(text),
  };
}

/** What a reader found, as its title and one text. */
export const flat = (read: Pick<Source, 'passages'> & { title?: string }) => ({
  title: read.title,
  text: sourceText(read),
});
