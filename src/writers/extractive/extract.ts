import { STEP_COUNT, type Step } from '../../density/chain.ts';
import { citation } from '../../density/citations.ts';
import { type Reading, toStep } from '../../density/measure.ts';
import { Failure } from '../../failure.ts';
import { sourceText } from '../../sources/passages.ts';
import type { Place, Source } from '../../sources/source.ts';
import type { LanguageRules } from '../../text/languages/rules.ts';
import { lengthIn, type Unit } from '../../text/length.ts';
import { tokenize } from '../../text/tokens.ts';
import type { Target } from '../target.ts';
import { tagCandidates, withKeywords } from './entities.ts';
import { buildLadder } from './ladder.ts';
import { readPassages } from './passages.ts';
import type { Selection } from './selections.ts';
import { shortlist } from './shortlist.ts';

/** Up to five steps made of the source's own sentences, each with more entities in about the same length. */
export function extractSteps(source: Source, target: Target, rules: LanguageRules): Step[] {
  const { candidates, weights } = shortlist(
    readPassages(sourceText(source), target.unit),
    source.title,
    target.length,
  );
  if (candidates.length === 0) throw new Failure('no_sentences');

  const tagged = tagCandidates(candidates, rules);
  let ladder = buildLadder(tagged, target.length);
  if (ladder.length < STEP_COUNT) {
    const byKeywords = buildLadder(withKeywords(tagged, weights), target.length);
    if (byKeywords.length > ladder.length) ladder = byKeywords;
  }
  const placeOf = placeFinder(source);
  const readings = ladder.map((selection) => read(selection, target.unit, placeOf));
  return readings.map((reading, at) => toStep(reading, at + 1, readings[at - 1]?.summary));
}

/** A sentence that the source has twice is placed where it first stands, which is the one that gets picked. */
function placeFinder({ passages }: Source): (sentence: string) => Place | undefined {
  const unspaced = (text: string): string => text.replace(/\s+/g, '');
  const texts = passages.map(({ text, place }) => (place ? unspaced(text) : ''));
  return (sentence) => {
    const wanted = unspaced(sentence);
    return passages[texts.findIndex((text) => text.includes(wanted))]?.place;
  };
}

function read({ members }: Selection, unit: Unit, placeOf: (sentence: string) => Place | undefined): Reading {
  const inOrder = members.toSorted((a, b) => a.position - b.position);
  let summary = '';
  const entities = inOrder.flatMap(({ text, entities: spans }) => {
    if (/[^。！？]$/.test(summary)) summary += ' ';
    const offset = summary.length;
    summary += text;
    return spans.map(({ start, end }) => ({ start: start + offset, end: end + offset }));
  });
  return {
    summary,
    entities,
    words: lengthIn(unit, summary),
    tokens: tokenize(summary).length,
    unsupported: [],
    sources: inOrder.map(({ text, original }) =>
      citation(text, [{ text: original, place: placeOf(original) }]),
    ),
  };
}
