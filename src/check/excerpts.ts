import type { Excerpt } from '../density/citations.ts';
import { estimateTokens } from '../model/tokens.ts';
import { type NumberedPassage, passageLine } from '../prompts/opening.ts';
import { excerpts } from '../writers/analysis.ts';
import type { CheckRequest } from './check.ts';

/** Each comes with its two neighbours. More would cost tokens and rarely change a verdict. */
const MATCHES_PER_SENTENCE = 8;
const GAP = ' … ';

/**
 * The source's own words that bear on the sentences, under their passages' ids, in at most `tokens`. Every
 * sentence gets its best excerpt before any gets its second.
 */
export async function selectExcerpts(
  { source, language, signal }: Pick<CheckRequest, 'source' | 'language' | 'signal'>,
  sentences: string[],
  tokens: number,
  count = MATCHES_PER_SENTENCE,
): Promise<NumberedPassage[]> {
  const ranked = await excerpts({ source, language, sentences, count }, signal);
  const inTurn = ranked
    .flatMap((own) => own.map((excerpt, rank) => ({ excerpt, rank })))
    .sort((a, b) => a.rank - b.rank);
  const passageOf = ({ id, text }: Excerpt): NumberedPassage => ({
    id,
    text,
    place: source.passages[id - 1]?.place,
  });

  const taken = new Map<number, Excerpt>();
  let left = tokens;
  for (const { excerpt } of inTurn) {
    const cost = estimateTokens(passageLine(passageOf(excerpt)) + GAP);
    if (taken.has(excerpt.position) || cost > left) continue;
    taken.set(excerpt.position, excerpt);
    left -= cost;
  }

  const passages: NumberedPassage[] = [];
  for (const excerpt of [...taken.values()].sort((a, b) => a.position - b.position)) {
    const last = passages.at(-1);
    if (last?.id === excerpt.id) last.text += (taken.has(excerpt.position - 1) ? ' ' : GAP) + excerpt.text;
    else passages.push(passageOf(excerpt));
  }
  return passages;
}
