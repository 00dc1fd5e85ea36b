import { Failure } from '../failure.ts';
import { countWords } from '../text/length.ts';
import { detectLanguage } from './language.ts';
import { sourceText } from './passages.ts';
import { radicalsToKanji } from './radicals.ts';
import { checkLength, checkWords } from './size.ts';
import type { Passage, Source } from './source.ts';
import { chooseTitle } from './title.ts';

/** What a format's reader finds in a document, before its text is tidied and measured. */
export interface Extracted extends Partial<Pick<Source, 'kind' | 'omitted' | 'recognized'>> {
  /** Only a title that the document gives itself. */
  title?: string;
  passages: Passage[];
}

/** A terminal's colour codes, other controls, soft hyphens, zero-width spaces and the overrides that reverse how text is drawn. */
const INVISIBLE =
  /\p{Cc}(?<![\n\t])\[[\d;]{0,20}[mK]|[^\P{Cc}\n\t]|[\u00ad\u200b\u2060\ufeff\u202a-\u202e]/gu;
/** No script stacks more accents than this on a letter, and normalizing a pile of them takes quadratic time. */
const PILED_MARKS = /(\p{M}{30})\p{M}+/gu;
const LIGATURES = /[\ufb00-\ufb06]/g;

export async function toSource(extracted: Extracted, name = ''): Promise<Source> {
  const { kind = 'document', omitted = [], recognized } = extracted;
  checkLength(sourceText(extracted));
  const passages = extracted.passages
    .map((passage) => ({ ...passage, text: tidy(passage.text) }))
    .filter(({ text }) => text !== '');
  const text = sourceText({ passages });
  if (!/[\p{L}\p{N}]/u.test(text)) throw new Failure('no_text');
  const words = countWords(text);
  checkWords(words);
  const title = chooseTitle(tidy(extracted.title ?? ''), tidy(name), { kind, passages });
  const language = await detectLanguage(text);
  return { title, kind, passages, omitted, recognized, language, words };
}

export function tidy(text: string): string {
  return radicalsToKanji(text)
    .replace(/\r\n?|[\v\f\u0085\u2028\u2029]/g, '\n')
    .replace(INVISIBLE, '')
    .replace(PILED_MARKS, '$1')
    .replace(/[\u00a0\u202f]/g, ' ')
    .replace(LIGATURES, (character) => character.normalize('NFKC'))
    .split('\n')
    .map((line) => line.trimEnd())
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim()
    .normalize('NFC');
}
