import { type Element, lineage, removeAll } from '../markup.ts';
import { findConsentNotices } from './consent.ts';
import { findCore, type Survey } from './core.ts';
import type { Declarations, Genre } from './declarations.ts';
import { findFurniture } from './furniture.ts';
import { type Measures, measurePage } from './measure.ts';
import { findTitle } from './title.ts';

/** What is known about a page before a way of reading it is chosen. */
export interface Layout extends Survey {
  genre?: Genre;
  title?: string;
  /** The heading that shows the title. */
  heading?: Element;
  /** The heading, and the boxes around it. */
  aboveTitle: Set<Element>;
  /** The box with the most prose close inside it. */
  core: Element;
  /** With furniture. */
  measureAll: Measures;
  /** These have been taken out of the tree. */
  consentNotices: Set<Element>;
}

export function surveyPage(root: Element, { titles, genre }: Declarations): Layout {
  const consentNotices = findConsentNotices(root);
  if (consentNotices.size > 0) removeAll(root, (element) => consentNotices.has(element));
  const measureAll = measurePage(root);
  const furniture = findFurniture(root, measureAll);
  const measure = measurePage(root, (element) => furniture.get(element) === 'sure');
  const core = findCore({ root, furniture, measure });
  const { text: title, heading } = findTitle(root, titles, furniture);
  const aboveTitle = new Set(heading && lineage(heading));
  return { root, furniture, measure, genre, title, heading, aboveTitle, core, measureAll, consentNotices };
}
