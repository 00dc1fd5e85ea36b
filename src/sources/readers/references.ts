import type { Passage } from '../source.ts';

export const REFERENCES_HEADING =
  /^(?:[\dIVX]{1,4}[.．]? ?)?(?:references(?: ?and ?notes)?|bibliography|(?:works|literature) ?cited|(?:参考|引用)?文献):?$/i;
/** Every style of citation has a year, an address, or words that stand in for the year. */
const CITATION = /(?<!\d)(?:1[5-9]|20)\d\d(?!\d)|https?:|doi:|n\.d\.|in press|forthcoming/i;
const CITATION_CHARACTERS = 800;
const FEWEST_CITATIONS = 2;

/** Leaves out a paper's list of references, whose names and years would pass for its own. An appendix stays. */
export function withoutReferences(passages: Passage[]): Passage[] {
  const start = passages.findLastIndex(({ text }) => REFERENCES_HEADING.test(text));
  if (start === -1) return passages;
  const rest = passages.slice(start + 1);
  const end = rest.findIndex(
    ({ text }) =>
      text.length > CITATION_CHARACTERS || !CITATION.test(text) || /^(?:appendix|付録)/i.test(text),
  );
  const citations = end === -1 ? rest.length : end;
  return citations < FEWEST_CITATIONS ? passages : [...passages.slice(0, start), ...rest.slice(citations)];
}
