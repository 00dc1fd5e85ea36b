import type { Outcome } from './density/chain.ts';
import type { Locale } from './phrases/phrase.ts';
import { say } from './phrases/phrases.ts';
import type { Place } from './sources/source.ts';

/** “p. 3”, “Slide 2”, “12:05” into a recording, or “5 Mar, 14:30” for a message. */
export function placeLabel(place: Place, locale: Locale): string {
  if ('page' in place) return say(locale, 'page', place);
  if ('slide' in place) return say(locale, 'slide', place);
  if ('seconds' in place)
    return new Date(place.seconds * 1000)
      .toISOString()
      .slice(11, 19)
      .replace(/^0(?:0:0?)?/, '');
  const format = {
    day: 'numeric',
    month: 'short',
    hour: 'numeric',
    minute: '2-digit',
    timeZone: 'UTC',
  } as const;
  return new Date(`${place.time}Z`).toLocaleString(locale === 'en' ? 'en-GB' : locale, format);
}

/** “Priya: stub the tax sandbox (by Thursday)”. */
export function outcomeText({ owner, sentence, due }: Outcome): string {
  return `${owner ? `${owner}: ` : ''}${sentence}${due ? ` (${due})` : ''}`;
}
