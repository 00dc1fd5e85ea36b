import { z } from 'zod';
import { STEP_COUNT } from './density/chain.ts';
import { Failure } from './failure.ts';

const MIN_WORDS = 20;
export const USUAL_WORDS = 80;
const MAX_WORDS = 300;
/** In characters. */
export const MAX_FOCUS = 300;

/** Countries' codes that people give for their languages. */
const MISTAKEN_CODES = { jp: 'ja', cn: 'zh', kr: 'ko', jpn: 'ja', eng: 'en' };

/** The forms that names take after “in”, as in “на русском”. */
const DECLINED_NAMES = { русском: 'ru' };

/** Languages that are also known by their own names. Not all, since some are other words too, such as “Indonesia”. */
const SELF_NAMED = 'ar cs da de el es fi fr he hi hu it ko nl no pl pt ro ru sv th tr uk vi zh'.split(' ');

/** What a person can ask of a summary, in Slack and on the command line. */
export const optionsSchema = z.object({
  step: z.number().optional(),
  language: z.string().optional(),
  words: z.number().optional(),
  /** What the summary should be about, in the person's words. */
  focus: z.string().optional(),
  private: z.boolean().optional(),
});

export type Options = z.infer<typeof optionsSchema>;

let codesByName: Map<string, string> | undefined;

function listLanguages(): Map<string, string> {
  const codes = new Map<string, string>();
  const letters = [...'abcdefghijklmnopqrstuvwxyz'];
  const namers = ['en', 'ja'].map(
    (locale) => new Intl.DisplayNames(locale, { type: 'language', fallback: 'none' }),
  );
  for (const code of letters.flatMap((first) => letters.map((second) => first + second))) {
    for (const name of namers.map((namer) => namer.of(code)?.toLowerCase())) {
      // Retired codes, such as `iw` for Hebrew, have names too.
      if (name) for (const key of [code, name]) codes.set(key, new Intl.Locale(code).language);
    }
  }
  for (const code of SELF_NAMED) {
    const name = new Intl.DisplayNames(code, { type: 'language' }).of(code)?.toLowerCase() ?? code;
    for (const key of [name, name.normalize('NFD').replace(/\p{M}/gu, '')]) codes.set(key, code);
  }
  return new Map([...codes, ...Object.entries({ ...MISTAKEN_CODES, ...DECLINED_NAMES })]);
}

/** The ISO 639-1 code for a code, a tag such as `ja-JP`, or a language's English, Japanese or own name. */
export function findLanguage(name: string): string | undefined {
  codesByName ??= listLanguages();
  return codesByName.get(name.normalize('NFKC').toLowerCase().split(/[-_]/)[0] ?? '');
}

export function parseLanguage(value: string): string {
  const language = findLanguage(value);
  if (!language) throw new Failure('bad_language');
  return language;
}

export function parseNumber(option: string, value: string, min: number, max: number): number {
  const digits = value.normalize('NFKC');
  const number = /^\d+$/.test(digits) ? Number(digits) : Number.NaN;
  if (!(number >= min && number <= max)) throw new Failure('bad_number', { option, min, max });
  return number;
}

export const parseStep = (value: string): number => parseNumber('--step', value, 1, STEP_COUNT);

export const parseWords = (value: string): number => parseNumber('--words', value, MIN_WORDS, MAX_WORDS);

/** The length nearest to one that was asked for in words, where no range was shown. */
export const nearestWords = (words: number): number =>
  Math.min(MAX_WORDS, Math.max(MIN_WORDS, Math.round(words)));

export function parseFocus(value: string): string {
  const focus = value.replace(/\s+/g, ' ').trim();
  if (!focus || focus.length > MAX_FOCUS) throw new Failure('bad_focus', { max: MAX_FOCUS });
  return focus;
}

export const RESIZING = { shorter: 0.6, longer: 1.6 };

export const resized = (words: number | undefined, way: keyof typeof RESIZING): number =>
  nearestWords((words ?? USUAL_WORDS) * RESIZING[way]);
