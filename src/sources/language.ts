const WINDOWS = 8;
const WINDOW_CHARACTERS = 500;

/** Frequent in any English text, and not words of the languages that are most like it. */
const ENGLISH = /\b(?:the|and|that|with|this|from|which|you|are|have|been|were|they|their|it|would|not)\b/gi;

/**
 * The language of most of the text, as an ISO 639-1 code or `und`. Plainly Japanese or English text is told
 * without the statistical model, which takes longer to load than a page does to read.
 */
export async function detectLanguage(text: string): Promise<string> {
  const windows = sample(text).map((window) => window.replace(/https?:\S+/g, ''));
  const all = windows.join(' ');
  const count = (pattern: RegExp): number => all.match(pattern)?.length ?? 0;
  const letters = count(/\p{L}/gu);
  // Technical Japanese can be mostly Latin letters, so a small share of kana settles it.
  if (count(/\p{sc=Hiragana}/gu) > letters * 0.1) return 'ja';
  if (count(ENGLISH) > letters * 0.015 && count(/[a-z]/gi) > letters * 0.9) return 'en';

  const { eld } = await import('eld/extrasmall');
  const votes = new Map<string, number>();
  for (const window of windows) {
    const { language } = eld.detect(window);
    if (language) votes.set(language, (votes.get(language) ?? 0) + window.length);
  }
  return [...votes].sort(([, a], [, b]) => b - a)[0]?.[0] ?? 'und';
}

/** Spread over the whole text, since a paper may open with an abstract in another language. */
function sample(text: string): string[] {
  const count = Math.min(WINDOWS, Math.ceil(text.length / WINDOW_CHARACTERS));
  return Array.from({ length: count }, (_, index) => {
    const start = Math.floor((index * text.length) / count);
    return text.slice(start, start + WINDOW_CHARACTERS);
  });
}
