import type { LanguageRules } from '../text/languages/rules.ts';
import { hasPhrase, locatePhrase } from '../text/phrases.ts';
import { overlaps, type Span, spell } from '../text/span.ts';
import { contentKeys } from '../text/terms.ts';
import type { Draft } from './chain.ts';
import { type IndexedSource, type Reading, readSummary } from './measure.ts';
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
  let keysBefore = new Set<string>();

  return judge(
    drafts.map((draft, at): MeasuredStep => {
      const reading = read(draft.summary);
      const { summary, words, tokens, unsupported, sources } = reading;
      const keys = new Set(reading.terms.map(({ key }) => key));
      const dropped = [...declared].filter((phrase) => !hasPhrase(keys, phrase));
      // A declaration binds later steps only if this step and the source bear it out.
      for (const phrase of draft.missing)
        if (hasPhrase(keys, phrase) && (translated || hasPhrase(source.evidence.names.keys, phrase)))
          declared.add(phrase);

      const held = [...declared].filter((phrase) => hasPhrase(keys, phrase));
      const { counted, shown } = entitiesOf(reading, held);
      const isNew = (entity: string): boolean =>
        at === 0 || contentKeys(entity).some((key) => !keysBefore.has(key));
      const added = [...new Set(shown.map((span) => spell(summary, span)))].filter(isNew);
      keysBefore = keys;

      const [entities, density] = [counted, tokens === 0 ? 0 : counted / tokens];
      const step = { step: at + 1, summary, added, entities, words, tokens, density, unsupported, sources };
      return { step, dropped, countable: rules.seesNames || declared.size > 0 };
    }),
  );
}

/** The entities found in the text, plus each declared one that is not among them. */
function entitiesOf(
  { summary, terms, entities }: Reading,
  declared: string[],
): { counted: number; shown: Span[] } {
  const spans = [...entities];
  for (const phrase of declared) {
    const [place] = locatePhrase(summary, terms, phrase);
    if (place && !spans.some((span) => overlaps(span, place))) spans.push(place);
  }
  return { counted: spans.length, shown: spans.sort((a, b) => a.start - b.start) };
}
