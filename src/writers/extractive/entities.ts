import type { LanguageRules } from '../../text/languages/rules.ts';
import { joinSpans, overlaps, type Span, textOfSpan } from '../../text/span.ts';
import { contentKeys } from '../../text/terms.ts';
import { segmentWords } from '../../text/tokens.ts';
import type { Candidate } from './shortlist.ts';

export interface TaggedCandidate extends Candidate {
  /** Places in `text`, in order. */
  entities: Span[];
}

const KEYWORDS_PER_CANDIDATE = 0.5;

/** Who spoke is no entity, or a step could grow denser just by quoting shorter messages. */
export function tagCandidates(candidates: Candidate[], rules: LanguageRules): TaggedCandidate[] {
  return candidates.map((candidate) => ({
    ...candidate,
    entities: rules.tag(candidate.text).entities.filter(({ start }) => start >= candidate.saidFrom),
  }));
}

/**
 * Adds the source's key terms as entities, as a model would declare them. Technical prose has too few names
 * and numbers for a chain, and so does any language in which we can't see names.
 */
export function withKeywords(candidates: TaggedCandidate[], weights: Map<string, number>): TaggedCandidate[] {
  const words = candidates.map(({ text, saidFrom, entities }) =>
    segmentWords(text)
      .filter(
        (span) =>
          span.start >= saidFrom &&
          isLongEnough(textOfSpan(text, span)) &&
          !entities.some((entity) => overlaps(entity, span)),
      )
      .map((span) => {
        const keys = contentKeys(textOfSpan(text, span));
        const weight = keys.length > 0 ? Math.min(...keys.map((key) => weights.get(key) ?? 0)) : 0;
        return { ...span, word: keys.join(), weight };
      })
      .filter(({ weight }) => weight > 0),
  );
  const ranked = new Set(
    words
      .flat()
      .sort((a, b) => b.weight - a.weight)
      .map(({ word }) => word),
  );
  const keywords = new Set([...ranked].slice(0, Math.ceil(candidates.length * KEYWORDS_PER_CANDIDATE)));
  return candidates.map((candidate, at) => {
    const found = joinSpans(
      candidate.text,
      words[at]?.filter(({ word }) => keywords.has(word)) ?? [],
      /^[ -]$/,
    );
    return { ...candidate, entities: [...candidate.entities, ...found].sort((a, b) => a.start - b.start) };
  });
}

/** Without a list of a language's function words, length is the best sign of one. */
function isLongEnough(word: string): boolean {
  return word.length >= (/[\p{sc=Han}\p{sc=Hangul}]/u.test(word) ? 2 : 5);
}
