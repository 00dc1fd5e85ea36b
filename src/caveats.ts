import type { Chain, Step } from './density/chain.ts';
import type { Locale } from './phrases/phrase.ts';
import { say } from './phrases/phrases.ts';
import type { Omission } from './sources/source.ts';

/** What is known of a source once it is read, and of what was asked. */
export interface Circumstances {
  omitted?: Omission[];
  recognized?: boolean;
  focus?: string;
  /** The default language that gave way, for want of a model. */
  untranslated?: string;
}

const MAX_NAMES = 5;

/** All that a summary doesn't cover, whether it was lost in reading or in writing. */
export function omissionsOf({ omitted = [] }: Circumstances, chain?: Chain): Omission[] {
  return [
    ...omitted,
    ...(chain?.notesCut ? [{ what: 'notes' } as const] : []),
    ...(chain?.defect === 'source-cut' ? [{ what: 'prompt' } as const] : []),
  ];
}

/** As “2–4, 7”. */
function ranges(numbers: number[]): string {
  const all = new Set(numbers);
  const ends = numbers.filter((number) => !all.has(number + 1));
  return numbers
    .filter((number) => !all.has(number - 1))
    .map((start, index) => (start === ends[index] ? `${start}` : `${start}–${ends[index]}`))
    .join(', ');
}

function describeOmission(omission: Omission, locale: Locale): string {
  const listed = (numbers: number[]) => ({ count: numbers.length, numbers: ranges(numbers) });
  if (omission.what === 'pages') return say(locale, 'omitted_pages', listed(omission.pages));
  if (omission.what === 'pictures') {
    if (omission.pages) return say(locale, 'omitted_pagePictures', listed(omission.pages));
    if (omission.slides) return say(locale, 'omitted_slidePictures', listed(omission.slides));
    return say(locale, 'omitted_pictures');
  }
  if (omission.what !== 'files') return say(locale, `omitted_${omission.what}`, omission);
  const names = [...new Set(omission.names)];
  const more = names.length > MAX_NAMES ? ` (+${names.length - MAX_NAMES})` : '';
  return say(locale, 'omitted_files', { names: names.slice(0, MAX_NAMES).join(', ') + more });
}

/** What a reader should know about how a source was read, a line each. */
export function readingCaveats(about: Circumstances, locale: Locale, chain?: Chain): string[] {
  const lines = omissionsOf(about, chain).map((omission) => describeOmission(omission, locale));
  return about.recognized ? [...lines, say(locale, 'recognized')] : lines;
}

/** The words that the source doesn't bear out, in these steps and in the lines that stand under them. */
export function unsupportedCaveat(parts: Pick<Step, 'unsupported'>[], locale: Locale): string | undefined {
  const names = [...new Set(parts.flatMap(({ unsupported }) => unsupported))].join(', ');
  return names ? say(locale, 'unsupported', { names }) : undefined;
}

function focusCaveat(
  { focus }: Circumstances,
  { writer, focusAbsent }: Chain,
  locale: Locale,
): string | undefined {
  if (!focus) return undefined;
  if (writer === 'extractive') return say(locale, 'focusNeedsModel', { focus });
  return say(locale, focusAbsent ? 'focusAbsent' : 'focus', { focus });
}

/** All that sets these steps apart from a whole, checked summary of what was asked for, the gravest first. */
export function caveatsOf(about: Circumstances, chain: Chain, steps: Step[], locale: Locale): string[] {
  const { stage, writer, checked = 'names', condensed, outcomes = [] } = chain;
  const { untranslated } = about;
  const language = untranslated && new Intl.DisplayNames(locale, { type: 'language' }).of(untranslated);
  const lines = [
    unsupportedCaveat([...steps, ...outcomes], locale),
    chain.defect === 'interrupted' && say(locale, 'stepsMissing', { count: chain.steps.length }),
    ...readingCaveats(about, locale, chain),
    steps.some(({ corrected }) => corrected) && say(locale, 'corrected'),
    focusCaveat(about, chain, locale),
    language && say(locale, 'untranslated', { language }),
    condensed && say(locale, chain.leftOut ? 'recapCondensed' : 'condensed'),
    writer === 'model' && stage === 'final' && checked !== 'claims' && say(locale, `checked_${checked}`),
  ];
  return lines.filter((line) => typeof line === 'string');
}
