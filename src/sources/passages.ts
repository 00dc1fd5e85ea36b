import { isDeepStrictEqual } from 'node:util';
import type { Passage, Place } from './source.ts';

/** A passage for each paragraph of plain text. */
export function toPassages(text: string, place?: Place): Passage[] {
  return text
    .split(/\n[^\S\n]*\n/)
    .filter((paragraph) => /\S/.test(paragraph))
    .map((paragraph) => (place ? { text: paragraph, place } : { text: paragraph }));
}

/** Joins neighbours that have no speaker and the same place, evenly, until there are about `most` passages. */
export function joinPassages(passages: Passage[], most: number): Passage[] {
  const size = Math.ceil(passages.length / most);
  if (size === 1) return passages;
  const joined: Passage[] = [];
  let count = 0;
  for (const passage of passages) {
    const last = joined.at(-1);
    const fits =
      last &&
      count < size &&
      !last.speaker &&
      !passage.speaker &&
      isDeepStrictEqual(last.place, passage.place);
    if (fits) last.text += `\n\n${passage.text}`;
    else joined.push({ ...passage });
    count = fits ? count + 1 : 1;
  }
  return joined;
}

/** All the passages as one text, with a blank line between them and each after its speaker's name. */
export function sourceText({ passages }: { passages: Passage[] }): string {
  return passages.map(({ text, speaker }) => (speaker ? `${speaker}: ${text}` : text)).join('\n\n');
}

export function charactersIn({ passages }: { passages: Pick<Passage, 'text'>[] }): number {
  return passages.reduce((sum, { text }) => sum + text.length, 0);
}
