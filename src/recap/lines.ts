import type { Line } from '../density/chain.ts';
import type { Place } from '../sources/source.ts';

/** “Venue: The launch is at Pier 4.” */
export const textOf = ({ title, sentence }: Line): string => (title ? `${title}: ${sentence}` : sentence);

/** Where a line leads: for a topic, to how it started and how it ended. The rest are under Sources. */
export function linksOf({ section, places = [] }: Line): Place[] {
  const ends = [...(section === 'topics' ? places.slice(0, 1) : []), ...places.slice(-1)];
  return [...new Map(ends.flatMap((place) => (place ? [[JSON.stringify(place), place]] : []))).values()];
}
