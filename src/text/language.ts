import { genericRules } from './languages/generic.ts';
import type { LanguageRules } from './languages/rules.ts';

/** Loads a language's dictionary on first use. Its rules are synchronous from then on. */
export async function loadLanguage(language: string): Promise<LanguageRules> {
  if (language === 'en') return (await import('./languages/english.ts')).englishRules;
  if (language === 'ja') return (await import('./languages/japanese.ts')).japaneseRules;
  return genericRules(language);
}
