import type { ChatMessage } from '../model/completion.ts';

const LANGUAGE_NAMES = new Intl.DisplayNames('en', { type: 'language' });

/** The message that follows `openingMessages`, from those of its lines that apply. */
export function task(...lines: (string | false | undefined)[]): ChatMessage {
  return { role: 'user', content: lines.filter(Boolean).join('\n') };
}

export function languageName(language: string): string | undefined {
  return LANGUAGE_NAMES.of(language);
}

export function inLanguage({ language }: { language: string }): string {
  return `in ${language === 'und' ? 'the language of the source' : languageName(language)}`;
}
