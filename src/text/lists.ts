import { countWords } from './length.ts';
import { withoutListMarker } from './sentences.ts';
import { contentKeys } from './terms.ts';

/** Something that a source enumerates, and so gives the number of without writing it. */
export interface List {
  size: number;
  /** The content terms of the list and of what introduces it. */
  keys: Set<string>;
}

const LONGEST_ITEM_WORDS = 6;
const SENTENCE_END = /[.!?]\s|[。！？]/;
const ITEM_END = /[,;] (?:and |or )?| (?:and|or) |[、，・]|および|及び|(?<!\p{sc=Hiragana})と/u;

/** Bulleted and numbered lists, and series inside a sentence, of three items or more. */
export function findLists(text: string): List[] {
  const lines = text.split('\n').filter((line) => /\S/.test(line));
  return [...markedLists(lines), ...lines.flatMap((line) => line.split(SENTENCE_END)).flatMap(seriesIn)];
}

function markedLists(lines: string[]): List[] {
  const lists: List[] = [];
  let start = 0;
  [...lines, ''].forEach((line, at) => {
    if (withoutListMarker(line) !== line) return;
    if (at - start >= 3) lists.push(listOf(at - start, lines.slice(Math.max(0, start - 1), at).join(' ')));
    start = at + 1;
  });
  return lists;
}

/** A series is a run of short items. Its first and last may be long, as the sentence goes on around them. */
function seriesIn(sentence: string): List[] {
  const items = sentence.split(ITEM_END);
  // English closes a series with "and" or "or", which other runs of commas lack.
  if (items.length < 3 || !/[,;] .{1,100}\b(?:and|or) |[、・]/.test(sentence)) return [];
  // Japanese that ends in hiragana before a comma is a clause.
  const isSeries = items
    .slice(1, -1)
    .every((item) => countWords(item) <= LONGEST_ITEM_WORDS && !/\p{sc=Hiragana}$/u.test(item));
  // In "On Monday, Ana, Bo and Cy left", the first comma belongs to no list.
  return isSeries ? [items.length, items.length - 1].map((size) => listOf(size, sentence)) : [];
}

function listOf(size: number, text: string): List {
  return { size, keys: new Set(contentKeys(text)) };
}
