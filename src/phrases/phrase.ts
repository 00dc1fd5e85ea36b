/** The languages of the bot's own words. A summary can be in any language. */
export type Locale = 'en' | 'ja';

/** One thing the bot says. `{name}` marks where a value goes, and `{name|one|many}` a word that follows its number. */
export type Phrase = Record<Locale, string>;

/** What went wrong and what to do next. `retry` marks failures that may pass if tried again. */
export type FailurePhrase = Phrase & { retry?: true };

export type Values = Record<string, string | number>;

/** The names in braces in a phrase's text. */
type NamesIn<Text extends string> = Text extends `${string}{${infer Slot}}${infer Rest}`
  ? (Slot extends `${infer Name}|${string}` ? Name : Slot) | NamesIn<Rest>
  : never;

/** The argument that fills a phrase. Leaving out a value that its words need is a type error. */
export type ValuesFor<Words extends Phrase> = [NamesIn<Words[Locale]>] extends [never]
  ? [values?: Values]
  : [values: Values & Record<NamesIn<Words[Locale]>, string | number>];

export function fill(phrase: Phrase, locale: Locale, values: Values = {}): string {
  return phrase[locale].replace(
    /\{(\w+)(?:\|(\w+)\|(\w+))?\}/g,
    (_, name: string, one?: string, many?: string) => {
      if (one && many) return values[name] === 1 ? one : many;
      return values[name]?.toLocaleString('en') ?? '';
    },
  );
}

/** Maps a Slack or POSIX locale, such as `ja-JP` or `en_US.UTF-8`, to the nearest one the bot speaks. */
export function toLocale(tag: string | undefined): Locale {
  return tag?.startsWith('ja') ? 'ja' : 'en';
}
