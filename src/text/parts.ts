const AFTER_PARAGRAPH = /\n\s{0,9}\n/g;
const AFTER_SENTENCE = /[.!?]["'”’)]?\s|[。！？\n]/g;
const AFTER_WORD = /\s/g;

const graphemes = new Intl.Segmenter('und', { granularity: 'grapheme' });
const GRAPHEME_WINDOW = 256;

/**
 * Cuts a text into parts of at most `maxCharacters`, which join to give it back. A cut falls after a
 * paragraph, else a sentence, else a word, else a grapheme, and never leaves a part under half full.
 */
export function splitParts(text: string, maxCharacters: number): string[] {
  const parts: string[] = [];
  let start = 0;
  while (text.length - start > maxCharacters) {
    const room = text.slice(start, start + maxCharacters);
    const length = lastBreak(room) ?? lastGraphemeBreak(text.slice(start), room.length);
    parts.push(text.slice(start, start + length));
    start += length;
  }
  return start < text.length ? [...parts, text.slice(start)] : parts;
}

function lastBreak(room: string): number | undefined {
  const half = Math.floor(room.length / 2);
  for (const pattern of [AFTER_PARAGRAPH, AFTER_SENTENCE, AFTER_WORD]) {
    const last = [...room.slice(half).matchAll(pattern)].at(-1);
    if (last) return half + last.index + last[0].length;
  }
  return undefined;
}

function lastGraphemeBreak(text: string, limit: number): number {
  // The segmenter copies its whole input for each segment on Node 20, so it gets a window.
  const from = Math.max(0, limit - GRAPHEME_WINDOW);
  const straddling = graphemes.segment(text.slice(from, limit + GRAPHEME_WINDOW)).containing(limit - from);
  if (!straddling) return limit;
  return from + straddling.index || straddling.segment.length;
}
