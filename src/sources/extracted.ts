import { Failure } from '../failure.ts';
import { countWords } from '../text/length.ts';
import { detectLanguage } from './language.ts';
import { sourceText } from './passages.ts';
import type { Passage, Source } from './source.ts';

/** What a format's reader finds in a document, before its text is tidied and measured. */
export interface Extracted extends Partial<Pick<Source, 'kind' | 'omitted' | 'recognized'>> {
  /** Only a title that the document gives itself. */
  title?: string;
  passages: Passage[];
}

const TITLE_CHARACTERS = 150;
const HEADLINE_WORDS = 25;
/** The end of a sentence, or of a greeting. */
const RUNS_ON = /[.,;:。、，：]$/;

/** A terminal's colour codes, other controls, soft hyphens, zero-width spaces and the overrides that reverse how text is drawn. */
const INVISIBLE =
  /\p{Cc}(?<![\n\t])\[[\d;]{0,20}[mK]|[^\P{Cc}\n\t]|[\u00ad\u200b\u2060\ufeff\u202a-\u202e]/gu;
/** No script stacks more accents than this on a letter, and normalizing a pile of them takes quadratic time. */
const PILED_MARKS = /(\p{M}{30})\p{M}+/gu;
/** Ligatures, and the radicals that PDF writers put in place of the kanji that they resemble. */
const LOOKALIKES = /[\ufb00-\ufb06\u2f00-\u2fd5]/g;

export async function toSource(extracted: Extracted, name = ''): Promise<Source> {
  const { kind = 'document', omitted = [], recognized } = extracted;
  const passages = extracted.passages
    .map((passage) => ({ ...passage, text: tidy(passage.text) }))
    .filter(({ text }) => text !== '');
  const text = sourceText({ passages });
  if (!/[\p{L}\p{N}]/u.test(text)) throw new Failure('no_text');
  const title = shorten(tidy(extracted.title ?? '') || tidy(name) || headlineOf(passages), TITLE_CHARACTERS);
  const language = await detectLanguage(text);
  return { title, kind, passages, omitted, recognized, language, words: countWords(text) };
}

/** The first line, if it stands over the text as a headline does rather than opening it. */
function headlineOf([first, second]: Passage[]): string {
  const [line = '', next] = first?.text.split('\n', 2) ?? [];
  const standsAlone = next === undefined ? second !== undefined : !/^\p{Ll}/u.test(next);
  return standsAlone && !first?.speaker && countWords(line) <= HEADLINE_WORDS && !RUNS_ON.test(line)
    ? line
    : '';
}

function tidy(text: string): string {
  return text
    .replace(/\r\n?|[\v\f\u0085\u2028\u2029]/g, '\n')
    .replace(INVISIBLE, '')
    .replace(PILED_MARKS, '$1')
    .replace(/[\u00a0\u202f]/g, ' ')
    .replace(LOOKALIKES, (character) => character.normalize('NFKC'))
    .split('\n')
    .map((line) => line.trimEnd())
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim()
    .normalize('NFC');
}

/** Makes one line of at most `limit` characters, ending at a word where it can and never inside a character. */
function shorten(text: string, limit: number): string {
  const line = text.slice(0, limit * 16).replace(/\s+/g, ' ');
  if (line.length <= limit) return line;
  const characters = Array.from(new Intl.Segmenter().segment(line), ({ segment }) => segment);
  if (characters.length <= limit) return line;
  const lastSpace = characters.lastIndexOf(' ', limit - 1);
  return `${characters.slice(0, lastSpace > limit * 0.7 ? lastSpace : limit - 1).join('')}…`;
}
