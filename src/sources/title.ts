import { countWords } from '../text/length.ts';
import type { Passage, Source } from './source.ts';

const TITLE_CHARACTERS = 150;
const HEADLINE_WORDS = 25;
/** The end of a sentence, or of a greeting. */
const RUNS_ON = /[.,;:。、，：]$/;

/** What programs and templates call a document that nobody named. */
const DEFAULT_TITLE =
  /^[([（]?(?:anonymous|unknown|unspecified|none|null|no (?:title|subject|slide title)|title|untitled(?: \p{L}+)?|(?:(?:microsoft )?(?:word|powerpoint) ?)?(?:document|presentation|プレゼンテーション|文書)|slide|スライド|無題(?:の\p{L}+)?|件名なし|タイトル|pdf|download|export)[ _-]?\d{0,2}[)\]）]?$/iu;
/** Printing to PDF leaves the name of the file that was printed. */
const PRINTED_FILE =
  /^Microsoft (?:Word|PowerPoint) - |^about:\S+$|\.(?:docx?|pptx?|pdf|dvi|tex|indd|qxd|rtf|txt|html?|xlsx?|odt|ps)$|^\P{L}+$/iu;

/** A document's own title, else its name, else its headline. A title that says nothing gives way to the headline. */
export function chooseTitle(
  own: string,
  name: string,
  { kind, passages }: Pick<Source, 'kind' | 'passages'>,
): string {
  const headline = kind === 'email' || kind === 'transcript' ? '' : headlineOf(passages);
  const candidates = isPoorTitle(own) ? [headline, name] : [own, name, headline];
  const title = candidates.find((text) => /[\p{L}\p{N}]/u.test(text) && !DEFAULT_TITLE.test(text));
  return shorten(title ?? name, TITLE_CHARACTERS);
}

export function isPoorTitle(title: string): boolean {
  return DEFAULT_TITLE.test(title) || PRINTED_FILE.test(title);
}

/** The first line, if it stands over the text as a headline does rather than opening it. */
function headlineOf([first, second]: Passage[]): string {
  const [line = '', next] = first?.text.split('\n', 2) ?? [];
  const standsAlone = next === undefined ? second !== undefined : !/^\p{Ll}/u.test(next);
  return standsAlone && !first?.speaker && countWords(line) <= HEADLINE_WORDS && !RUNS_ON.test(line)
    ? line
    : '';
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
