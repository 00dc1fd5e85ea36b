import { type Citation, GAP } from '../../density/chain.ts';
import { citation } from '../../density/citations.ts';
import type { Passage } from '../../sources/source.ts';
import { countWords, type Unit } from '../../text/length.ts';
import { splitSentences } from '../../text/sentences.ts';
import { fitnessOf } from './fitness.ts';
import { traceCourse } from './outcome.ts';
import { attributed, type Sentence, withoutFillers } from './sentences.ts';
import { type Candidate, type Ranking, rankByMerit } from './shortlist.ts';

/** In words. A longer message or turn is quoted in part. */
const LONGEST_WHOLE = 40;
const CODE_BLOCK = /```.*?(?:```|$)/gs;
const CONSEQUENCE_MERIT = 0.5;
const OPENING_MERIT = 1.5;
const SUPERSEDED_SHARE = 0.3;

/** What can be quoted from talk, in order: each short message whole, and a long one by the sentence. */
export function readRemarks(passages: Passage[], unit: Unit): Sentence[] {
  return passages.flatMap(({ text, speaker }, passage) => {
    const prose = text.replace(CODE_BLOCK, ` ${GAP} `);
    const isWhole = countWords(prose) <= LONGEST_WHOLE;
    const pieces = isWhole ? [prose.replace(/\s+/g, ' ').trim()] : splitSentences(prose);
    return pieces
      .filter((piece) => /[\p{L}\p{N}]/u.test(piece))
      .map((original) => ({
        ...attributed(isWhole ? original : withoutFillers(original), speaker, unit),
        original,
        passage,
        fitness: fitnessOf(original, { unclosedLine: false, spoken: true }),
        leansOnPrevious: false,
      }));
  });
}

/** Best first. The outcome is `required` in every step, and the opening counts since it says what the talk is about. */
export function rankRemarks(remarks: Sentence[], title: string): Ranking {
  const course = traceCourse(remarks);
  const [consequences, superseded] = [new Set(course.consequences), new Set(course.superseded)];
  const { candidates, weights } = rankByMerit({ sentences: remarks, spoken: true }, title);
  const ranked = candidates.map((candidate): Candidate => {
    const { position, fitness } = candidate;
    let merit = candidate.merit * (superseded.has(position) ? SUPERSEDED_SHARE : 1);
    if (consequences.has(position)) merit += CONSEQUENCE_MERIT;
    if (position === 0) merit += OPENING_MERIT * fitness;
    return { ...candidate, merit, required: course.outcome.includes(position) };
  });
  ranked.sort((a, b) => Number(b.required) - Number(a.required) || b.merit - a.merit);
  return { candidates: ranked, weights };
}

/** A line for each message that was chosen from, in order, and a `GAP` wherever something is left out. */
export function toLines(chosen: Candidate[], remarks: Sentence[], passages: Passage[]): Citation[] {
  const positions = new Set(chosen.map(({ position }) => position));
  const indexes = [...new Set(chosen.map(({ passage }) => passage))].sort((a, b) => a - b);
  const gap: Citation = { sentence: GAP, support: [] };
  const lines = indexes.flatMap((index, at) => {
    const own = remarks.flatMap((remark, position) =>
      remark.passage === index ? { ...remark, isChosen: positions.has(position) } : [],
    );
    const said = own.flatMap(({ text, saidFrom, isChosen }, place) => {
      if (isChosen) return text.slice(saidFrom);
      return own[place - 1]?.isChosen === false ? [] : GAP;
    });
    const { speaker, place } = passages[index] ?? {};
    const text = own.flatMap(({ original, isChosen }) => (isChosen ? original : [])).join(` ${GAP} `);
    const name = speaker ? `${speaker}: ` : '';
    const line = citation(name + said.join(' '), [{ text: name + text, place }]);
    return index > (indexes[at - 1] ?? -1) + 1 ? [gap, line] : [line];
  });
  return indexes.at(-1) === passages.length - 1 ? lines : [...lines, gap];
}
