import type { Chain, Citation } from '../density/chain.ts';
import type { Model } from '../model/model.ts';
import type { Source } from '../sources/source.ts';
import { checksNames } from '../text/grounding.ts';
import { termsOf } from '../text/terms.ts';
import { ground } from '../writers/analysis.ts';
import type { WriteOptions } from '../writers/writer.ts';
import { isOutcomeLine } from './outcomes.ts';
import { askForVerdicts, type Verdict } from './verdicts.ts';

export type CheckLevel = NonNullable<Chain['checked']>;

export interface CheckRequest extends Pick<WriteOptions, 'signal' | 'onCall'> {
  source: Source;
  /** The language of the sentences. */
  language: string;
  sentences: string[];
  /** Without one, or with a small one, only names and numbers are checked and nothing is corrected. */
  model?: Model | undefined;
  /** Whether the source is known to be too long for the model, whatever its window is said to hold. */
  condensed?: boolean;
}

export interface CheckedSentence {
  original: string;
  /** The sentence to show, which is the correction if there is one, and the source's words behind it. */
  citation: Citation;
  /** The words of `citation.sentence` that the source doesn't bear out. */
  unsupported: string[];
  corrected: boolean;
  /** Whether the model named the passages. Otherwise they are those that share the sentence's words. */
  citedByModel: boolean;
}

export interface CheckResult {
  /** `claims` only if the model gave every sentence a verdict that makes sense. */
  checked: CheckLevel;
  /** One for each sentence of the request, in order. */
  sentences: CheckedSentence[];
}

/** How much of a correction must come from the sentence, and how much longer it may be. */
const CORRECTION = { leastKept: 1 / 3, growth: 1.5, extraCharacters: 30 };

/**
 * Checks sentences against a source, cites its words for each and corrects what it can, in at most one model call.
 * A model that fails or talks nonsense only lowers `checked`. An abort is thrown.
 */
export async function checkSentences(request: CheckRequest): Promise<CheckResult> {
  const { source, language, model, signal } = request;
  const distinct = [...new Set(request.sentences)];
  const searched = await ground(
    { source, language, claims: distinct.map((sentence) => ({ sentence })) },
    signal,
  );
  const asksModel = model && !model.settings.small && distinct.length > 0;
  const verdicts = asksModel ? await askForVerdicts(model, searched, request) : [];

  // Each sentence is followed by its correction, or by itself if it has none.
  const claims = distinct.flatMap((original, at) =>
    [original, correctionOf(original, verdicts[at])].map((sentence) => ({ ...verdicts[at], sentence })),
  );
  const grounded = await ground({ source, language, claims }, signal);
  const checked = distinct.flatMap((original, at): CheckedSentence[] => {
    const [written, correction] = grounded.slice(2 * at, 2 * at + 2);
    if (!written || !correction) return [];
    const { faults = [], passages = [] } = verdicts[at] ?? {};
    const corrected = correction.sentence !== original && correction.unsupported.length === 0;
    const { unsupported, ...citation } = corrected ? correction : written;
    return [
      {
        original,
        citation,
        unsupported: corrected ? [] : withoutContained([...unsupported, ...faults]),
        corrected,
        citedByModel: passages.length > 0,
      },
    ];
  });

  const allJudged = asksModel && distinct.every((_, at) => verdicts[at]);
  return {
    checked: allJudged ? 'claims' : levelWithoutModel(language, source),
    sentences: request.sentences.flatMap((sentence) => checked[distinct.indexOf(sentence)] ?? []),
  };
}

export function levelWithoutModel(language: string, source: Source): CheckLevel {
  return checksNames(language, source.language) ? 'names' : 'numbers';
}

/** The model's correction if it rests on a passage and is still the same sentence, else the sentence itself. */
function correctionOf(sentence: string, verdict: Verdict | undefined): string {
  if (!verdict?.correction || verdict.faults.length === 0 || verdict.passages.length === 0) return sentence;
  const { correction } = verdict;
  // Without its form, an outcome would lose an owner and a date that nobody faulted.
  if (isOutcomeLine(sentence) && !isOutcomeLine(correction)) return sentence;
  const before = new Set(termsOf(sentence).map(({ key }) => key));
  const after = termsOf(correction);
  const kept = after.filter(({ key }) => before.has(key)).length / after.length;
  const longest = sentence.length * CORRECTION.growth + CORRECTION.extraCharacters;
  return kept >= CORRECTION.leastKept && correction.length <= longest ? correction : sentence;
}

/** "Hal Berg" says all that "Berg" does. */
function withoutContained(faults: string[]): string[] {
  const distinct = [...new Set(faults)];
  return distinct.filter((fault) => !distinct.some((other) => other !== fault && other.includes(fault)));
}
