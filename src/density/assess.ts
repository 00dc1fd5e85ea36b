import type { LanguageRules } from '../text/languages/rules.ts';
import { hasPhrase, hasShortForm, locatePhrase } from '../text/phrases.ts';
import { overlaps, type Span, spell } from '../text/span.ts';
import { termsOf } from '../text/terms.ts';
import type { Draft, Step } from './chain.ts';
import type { IndexedSource } from './citations.ts';
import { type Reading, readSummary, toStep } from './measure.ts';
import { type Assessment, judge, type MeasuredStep } from './rules.ts';

/** Measures each draft and applies the three rules. `read` lets a caller reuse the work done on a summary. */
export function assessDrafts(
  drafts: Draft[],
  rules: LanguageRules,
  source: IndexedSource,
  read: (summary: string) => Reading = (summary) => readSummary(summary, rules, source),
): Assessment {
  const translated = rules.language !== source.evidence.language;
  const declared = new Set<string>();

  return judge(
    drafts.map(({ summary, missing }, at): MeasuredStep => {
      const keys = new Set(termsOf(summary).map(({ key }) => key));
      const dropped = [...declared].filter(
        (phrase) => !hasPhrase(keys, phrase) && !hasShortForm(summary, phrase),
      );
      // A declaration binds later steps only if this step and the source bear it out.
      for (const phrase of missing)
        if (hasPhrase(keys, phrase) && (translated || hasPhrase(source.evidence.names.keys, phrase)))
          declared.add(phrase);

      const reading = read(summary);
      const entities = withDeclared(
        reading,
        [...declared].filter((phrase) => hasPhrase(keys, phrase)),
      );
      const step = toStep({ ...reading, entities }, at + 1, drafts[at - 1]?.summary);
      return { step, dropped, countable: rules.seesNames || declared.size > 0 };
    }),
  );
}

/** Gives steps new summaries. A step that keeps its own keeps its counts, but what it adds depends on the one before. */
export function reviseSteps(
  steps: Step[],
  summaries: string[],
  rules: LanguageRules,
  source: IndexedSource,
  read: (summary: string) => Reading,
): Step[] {
  const isChanged = (at: number): boolean => steps[at]?.summary !== summaries[at];
  const drafts = steps.map(({ summary, added }, at) => ({
    summary: summaries[at] ?? summary,
    missing: declaredAmong(added, read(summary)),
  }));
  const revised = assessDrafts(drafts, rules, source, read).steps;
  return steps.map((step, at) => {
    const again = revised[at] ?? step;
    if (isChanged(at)) return again;
    return isChanged(at - 1) ? { ...step, added: again.added } : step;
  });
}

/** Of a step's `added` entities, those that no tagger finds can only have been declared. */
export function declaredAmong(added: string[], { summary, entities }: Reading): string[] {
  const found = new Set(entities.map((span) => spell(summary, span)));
  return added.filter((entity) => !found.has(entity));
}

/** The entities found in the text, plus each declared one that is not among them. */
function withDeclared({ summary, entities }: Reading, declared: string[]): Span[] {
  const terms = termsOf(summary);
  const spans = [...entities];
  for (const phrase of declared) {
    const place = locatePhrase(summary, terms, phrase);
    if (place && !spans.some((span) => overlaps(span, place))) spans.push(place);
  }
  return spans.sort((a, b) => a.start - b.start);
}
