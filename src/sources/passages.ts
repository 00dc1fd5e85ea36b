import type { Passage, Place } from './source.ts';

/** A passage for each paragraph of plain text. */
export function toPassages(text: string, place?: Place): Passage[] {
  return text
    .split(/\n[^\S\n]*\n/)
    .filter((paragraph) => /\S/.test(paragraph))
    .map((paragraph) => (place ? { text: paragraph, place } : { text: paragraph }));
}

/** All the passages as one text, with a blank line between them and each after its speaker's name. */
export function sourceText({ passages }: { passages: Passage[] }): string {
  return passages.map(({ text, speaker }) => (speaker ? `${speaker}: ${text}` : text)).join('\n\n');
}

export function charactersIn({ passages }: { passages: Pick<Passage, 'text'>[] }): number {
  return passages.reduce((sum, { text }) => sum + text.length, 0);
}
