import { Failure } from '../failure.ts';
import { countWords } from '../text/length.ts';
import { detectLanguage } from './language.ts';
import { MAX_PASSAGES } from './limits.ts';
import { joinPassages, sourceText } from './passages.ts';
import { checkLength, checkWords } from './size.ts';
import type { Passage, Source } from './source.ts';
import { tidy } from './tidy.ts';
import { chooseTitle } from './title.ts';

/** What a format's reader finds in a document, before its text is tidied and measured. */
export interface Extracted extends Partial<Pick<Source, 'kind' | 'omitted' | 'recognized'>> {
  /** Only a title that the document gives itself. */
  title?: string;
  passages: Passage[];
}

export async function toSource(extracted: Extracted, name = ''): Promise<Source> {
  const { kind = 'document', omitted = [], recognized } = extracted;
  checkLength(sourceText(extracted));
  const tidied = extracted.passages
    .map((passage) => ({ ...passage, text: tidy(passage.text) }))
    .filter(({ text }) => text !== '');
  const passages = joinPassages(tidied, MAX_PASSAGES);
  const text = sourceText({ passages });
  if (!/[\p{L}\p{N}]/u.test(text)) throw new Failure('no_text');
  const words = countWords(text);
  checkWords(words);
  const title = chooseTitle(tidy(extracted.title ?? ''), tidy(name), { kind, passages });
  const language = await detectLanguage(text);
  return { title, kind, passages, omitted, recognized, language, words };
}
