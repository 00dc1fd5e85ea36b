import type { LanguageRules } from '../text/languages/rules.ts';
import { hasPhrase, hasShortForm, locatePhrase } from '../text/phrases.ts';
import { overlaps, type Span } from '../text/span.ts';
import { termsOf } from '../text/terms.ts';
import type { Draft } from './chain.ts';
import { type IndexedSource, type Reading, readSummary, toStep } from './measure.ts';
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
