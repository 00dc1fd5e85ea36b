import type { LanguageRules } from '../text/languages/rules.ts';
import { countWords } from '../text/length.ts';
import { hasPhrase, hasShortForm, locatePhrase } from '../text/phrases.ts';
import { overlaps, type Span, textOfSpan } from '../text/span.ts';
import { termsOf } from '../text/terms.ts';
import type { Draft, Step } from './chain.ts';
import type { IndexedSource } from './citations.ts';
import { newEntities, type Reading, readSummary, toStep } from './measure.ts';
import { type Assessment, judge, type MeasuredStep } from './rules.ts';

/** A longer declaration is a clause, and would turn half a line bold. */
const LONGEST_ENTITY_WORDS = 5;
const JOINS_ENTITIES = /\b(?:and|or|in|on|at|to|from|since)\b|[,、]\D|[とにでをはが]/;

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
      const kept = [...declared].filter((phrase) => hasPhrase(keys, phrase));
      const entities = withDeclared(reading, kept);
      const before = drafts[at - 1]?.summary ?? '';
      const step = toStep({ ...reading, entities }, at + 1, before, singleEntitiesIn(summary, kept));
      const addsEntity = newEntities(summary, entities, before).length > 0;
      return { step, dropped, addsEntity, countable: rules.seesNames || declared.size > 0 };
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
  const declared = steps.map(({ summary, added }) => declaredAmong(added, read(summary)));
  const [before, after] = [steps.map(({ summary }) => summary), summaries].map((texts) => {
    const drafts = texts.map((summary, at) => ({ summary, missing: declared[at] ?? [] }));
    return assessDrafts(drafts, rules, source, read).steps;
  });
  const isChanged = (at: number): boolean => steps[at]?.summary !== summaries[at];
  return steps.map((step, at) => {
    const revised = after?.[at] ?? step;
    if (!isChanged(at)) return isChanged(at - 1) ? { ...step, added: revised.added } : step;
    // `added` holds only most of what was declared, so the count moves by what the correction changed.
    const entities = Math.max(0, step.entities + revised.entities - (before?.[at]?.entities ?? 0));
    return { ...revised, entities, density: entities / Math.max(1, revised.tokens) };
  });
}

/** Of a step's `added` entities, those that the tagger doesn't count. */
export function declaredAmong(added: string[], { summary, entities }: Reading): string[] {
  const found = entities.map((span) => textOfSpan(summary, span));
  return added.filter((entity) => !found.some((other) => entity.includes(other)));
}

function singleEntitiesIn(summary: string, phrases: string[]): Span[] {
  return phrases.flatMap((phrase) => {
    const isOne = countWords(phrase) <= LONGEST_ENTITY_WORDS && !JOINS_ENTITIES.test(phrase);
    const start = isOne ? summary.indexOf(phrase) : -1;
    return start < 0 ? [] : { start, end: start + phrase.length };
  });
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
