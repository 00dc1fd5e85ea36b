import { findLanguage, type Options } from '../../options.ts';
import { countWords } from '../../text/length.ts';
import { hasFewWords, wordsAround } from './few-words.ts';
import { takeFlags } from './flags.ts';

const NAMED_LANGUAGE =
  /\b(?:in|into|to) ([a-z]{4,20})\b|(日本語|英語|中国語|韓国語|[ァ-ー]{2,10}語)[でに](?!書かれ)/gi;
const IMPERATIVE =
  /^(?:please,? |(?:can|could) you )?(?:summari[sz]e|tl;?dr)\b|(?:要約|まとめ)(?:して|て|を?お願い)/i;
const POLITENESS = /please|お願いします|[\s\p{P}]/giu;
const MAX_INSTRUCTION_WORDS = 10;

/** The last language named, since the source's tends to come first: “it's in English; summarize in Japanese”. */
function languageIn(words: string): string | undefined {
  const named = [...words.matchAll(NAMED_LANGUAGE)].map(([, english, japanese]) =>
    findLanguage(english ?? japanese ?? ''),
  );
  return named.findLast(Boolean);
}

/** Whether a long text's first line is addressed to the bot, and is not the text's title. */
function isInstruction(line: string): boolean {
  if (countWords(line) > MAX_INSTRUCTION_WORDS) return false;
  const onlyLanguage = line.replace(NAMED_LANGUAGE, '').replace(POLITENESS, '') === '';
  return IMPERATIVE.test(line) || (onlyLanguage && languageIn(line) !== undefined);
}

/** Separates what a person tells the bot, in flags or in a few words, from what they give it. */
export function takeOptions(markup: string): { options: Options; rest: string } {
  const { options, rest } = takeFlags(markup);
  const withLanguageOf = (words: string): Options => {
    const language = languageIn(words);
    return language ? { language, ...options } : options;
  };
  if (hasFewWords(rest)) return { options: withLanguageOf(wordsAround(rest)), rest };
  const [line = ''] = rest.split('\n', 1);
  return isInstruction(line)
    ? { options: withLanguageOf(line), rest: rest.slice(line.length).trim() }
    : { options, rest };
}
