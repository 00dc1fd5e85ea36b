import { type Citation, STEP_COUNT, type Step } from '../../density/chain.ts';
import { citation } from '../../density/citations.ts';
import { type Reading, toStep } from '../../density/measure.ts';
import { Failure } from '../../failure.ts';
import { isTalk, type Source } from '../../sources/source.ts';
import type { LanguageRules } from '../../text/languages/rules.ts';
import { tokenize } from '../../text/tokens.ts';
import type { Target } from '../target.ts';
import { buildChain } from './chain.ts';
import { type TaggedCandidate, tagCandidates, withKeywords } from './entities.ts';
import { rankRemarks, readRemarks, toLines } from './excerpts.ts';
import type { Selection } from './selections.ts';
import { readSentences } from './sentences.ts';
import { type Ranking, rankByMerit, shortlist } from './shortlist.ts';

/** How the chosen sentences, in the source's order, are set out as a step. */
type Layout = (members: TaggedCandidate[]) => { summary: string; sources: Citation[] };

/**
 * Up to five steps made of the source's own words, each with more entities in about the same length: sentences run
 * together for prose, and a line for each message for talk.
 */
export function extractSteps(source: Source, target: Target, rules: LanguageRules): Step[] {
  const [{ candidates, weights }, layout] = (isTalk(source) ? asExcerpts : asProse)(source, target);
  if (candidates.length === 0) throw new Failure('no_sentences');

  const tagged = tagCandidates(shortlist(candidates, target.length), rules);
  let chain = buildChain(tagged, target.length);
  if (chain.length < STEP_COUNT) {
    const byKeywords = buildChain(withKeywords(tagged, weights), target.length);
    if (byKeywords.length > chain.length) chain = byKeywords;
  }
  const readings = chain.map((selection) => read(selection, layout));
  return readings.map((reading, at) => toStep(reading, at + 1, readings[at - 1]?.summary));
}

function asProse({ passages, title }: Source, { unit }: Target): [Ranking, Layout] {
  const layout: Layout = (members) => ({
    summary: members.reduce((done, { text }) => done + (/[^。！？]$/.test(done) ? ' ' : '') + text, ''),
    sources: members.map(({ text, original, passage }) =>
      citation(text, [{ text: original, place: passages[passage]?.place }]),
    ),
  });
  return [rankByMerit(readSentences(passages, unit), title), layout];
}

function asExcerpts({ passages, title }: Source, { unit }: Target): [Ranking, Layout] {
  const remarks = readRemarks(passages, unit);
  const layout: Layout = (members) => {
    const sources = toLines(members, remarks, passages);
    return { summary: sources.map(({ sentence }) => sentence).join('\n'), sources };
  };
  return [rankRemarks(remarks, title), layout];
}

function read({ members, length }: Selection, layout: Layout): Reading {
  const inOrder = members.toSorted((a, b) => a.position - b.position);
  const { summary, sources } = layout(inOrder);
  let searched = 0;
  const entities = inOrder.flatMap(({ text, saidFrom, entities: spans }) => {
    const offset = summary.indexOf(text.slice(saidFrom), searched) - saidFrom;
    searched = offset + text.length;
    return spans.map(({ start, end }) => ({ start: start + offset, end: end + offset }));
  });
  return { summary, entities, words: length, tokens: tokenize(summary).length, unsupported: [], sources };
}
