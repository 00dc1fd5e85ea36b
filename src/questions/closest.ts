import type { Citation } from '../density/chain.ts';
import { citation } from '../density/citations.ts';
import { sourceText } from '../sources/passages.ts';
import type { Source } from '../sources/source.ts';
import { countWords } from '../text/length.ts';
import { contentKeys } from '../text/terms.ts';
import { excerpts } from '../writers/analysis.ts';
import type { Asked } from './prompt.ts';

const MOST_SHOWN = 3;
const MATCHES_WEIGHED = 20;
/** The share of a question's terms, by weight, that a sentence must have to be close to it. */
const LEAST_SHARE = 0.3;
/** In words. Of a longer passage, only the sentence that matches is shown. */
const LONGEST_WHOLE = 40;
/** Words about the asking, which say nothing of what is sought. */
const ASKING = new Set(
  contentKeys(
    'tell explain list remind mention many long please anyone anything source article document thread 教 説明 何 誰 記事 資料',
  ),
);

const soughtIn = (question: string): string[] => [
  ...new Set(contentKeys(question).filter((key) => !ASKING.has(key))),
];

/** The few passages that share the most with a question, in the source's order. None if none is close. */
export async function closestPassages(
  source: Source,
  { question, earlier = [] }: Asked,
  signal?: AbortSignal,
): Promise<Citation[]> {
  // "And why?" seeks what the question before it did.
  const query = [...earlier.map((exchange) => exchange.question), question].findLast(
    (text) => soughtIn(text).length > 0,
  );
  if (!query) return [];
  const sought = soughtIn(query);
  const { language, passages } = source;
  const [found = []] = await excerpts(
    { source, language, sentences: [query], count: MATCHES_WEIGHED },
    signal,
  );
  const held = found.map(({ text }) => new Set(contentKeys(text)));
  // A term that most matches have is the source's subject, and says little about this question.
  const weightOf = (keys: string[]): number =>
    keys
      .map((key) => held.filter((own) => own.has(key)).length)
      .reduce((sum, holders) => sum + Math.log(1 + MATCHES_WEIGHED / (1 + holders)), 0);
  const scored = found.map((excerpt, at) => ({
    ...excerpt,
    share: weightOf(sought.filter((key) => held[at]?.has(key))) / weightOf(sought),
  }));
  const floor = Math.max(LEAST_SHARE, ...scored.map(({ share }) => share / 2));
  const close = scored
    .filter(({ share }) => share >= floor)
    .sort((a, b) => b.share - a.share)
    // Where the source asks the same thing, the answer comes next, in other words.
    .flatMap((match) => [
      match,
      ...(/[?？]$/.test(match.text) ? scored.filter(({ position }) => position === match.position + 1) : []),
    ]);

  const lines = new Map<string, { position: number; line: Citation }>();
  for (const { id, position, text: sentence } of close) {
    const passage = passages[id - 1];
    const isWhole = passage && countWords(passage.text) <= LONGEST_WHOLE;
    const text = isWhole ? sourceText({ passages: [passage] }).replace(/\s+/g, ' ') : sentence;
    if (lines.size < MOST_SHOWN)
      lines.set(text, { position, line: citation(text, [{ text, place: passage?.place }]) });
  }
  return [...lines.values()].sort((a, b) => a.position - b.position).map(({ line }) => line);
}
