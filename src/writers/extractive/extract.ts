import type { Step } from '../../density/chain.ts';
import { Failure } from '../../failure.ts';
import type { Source } from '../../sources/source.ts';
import type { LanguageRules } from '../../text/languages/rules.ts';
import { lengthIn } from '../../text/length.ts';
import { spell } from '../../text/span.ts';
import { contentKeys } from '../../text/terms.ts';
import { tokenize } from '../../text/tokens.ts';
import type { Target } from '../target.ts';
import { buildLadder } from './ladder.ts';
import { readPassages } from './passages.ts';
import { findSelections } from './selections.ts';
import { shortlist } from './shortlist.ts';

export function extractSteps(source: Source, target: Target, rules: LanguageRules): Step[] {
  const candidates = shortlist(readPassages(source.text, target.unit), source.title, target.length);
  if (candidates.length === 0) throw new Failure('no_sentences');
  const names = new Map(
    candidates.map((c) => [c.position, rules.tag(c.text).entities.map((e) => spell(c.text, e))]),
  );
  const tagged = candidates.map((c) => ({ ...c, entities: (names.get(c.position) ?? []).map(contentKeys) }));
  let before = '';
  return buildLadder(findSelections(tagged, target.length * 1.25), target.length).map((selection, at) => {
    const members = selection.members.toSorted((a, b) => a.position - b.position);
    const summary = members
      .map(({ text }) => text)
      .join(' ')
      .replaceAll('。 ', '。');
    const added = [...new Set(members.flatMap((m) => names.get(m.position) ?? []))].filter(
      (e) => !before.includes(e),
    );
    before = summary;
    const tokens = tokenize(summary).length;
    return {
      step: at + 1,
      summary,
      added,
      entities: selection.entities,
      words: lengthIn(target.unit, summary),
      tokens,
      density: selection.entities / tokens,
      unsupported: [],
      sources: members.map((m) => ({ sentence: m.text, support: [m.original] })),
    };
  });
}
