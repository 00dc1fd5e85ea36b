import { childElements, type Element, findAll, textOf } from '../markup.ts';
import type { Measures } from './measure.ts';
import { isDataRow } from './plain-text.ts';
import { HEADINGS, isBlock, isBox, setOf } from './tags.ts';

const JUDGED_WITH_PARENT = setOf('li dt dd');
const ILLUSTRATES_WITH_TEXT = setOf('pre table blockquote li h2 h3 h4');
const LONGEST_CAPTION = 100;
const LONGEST_NAME = 40;
const POINTS_ELSEWHERE =
  /\b(?:more|also|related|read|popular|latest|recent|trending|recommended|stories|miss|like|share|follow|contents)\b|関連|あわせて|合わせて|おすすめ|人気|新着|こちら|目次/i;
const LEADS_INTO_LIST = /[:：]$|\b(?:the following|below)\b|以下|次の|下記/i;
const SENTENCE_END = /[.。]["”’」]?\s*$/;

/** Labels that outlive the advert, the buttons or the teasers that they stood over. */
const STRAY_LINES = [
  /^(?:advert(?:isement)?s?|sponsored(?: links?| content)?|広告|スポンサー(?:ド)?リンク|PR)$/i,
  /^(?:you (?:may|might) also (?:like|be interested in)|related(?: posts?| articles| stories)?|don['’]t miss|関連記事)\W*$/i,
  /^(?:(?:leave a )?comments?|share(?: this(?: \w+)?)?|tags|filed under|loading(?: content)?|subscribe|back to top)[\s:,|.…]*$/i,
  /^(?:copyright ?[©@]?|©) ?\d{4}\b.{0,80}$/i,
  // A checkbox that works a menu.
  /^\[[ x]\]$/,
];

export function isStrayLine(text: string): boolean {
  return text.length < LONGEST_CAPTION && STRAY_LINES.some((line) => line.test(text));
}

/** Removes what has no telling name but isn't text either: lists of links, pictures' captions, headings over nothing. */
export function removeClutter(element: Element, measure: Measures, kept: Set<Element>): void {
  if (element.tag === 'pre' || isDataRow(element) || isDataTable(element)) return;
  const clutter = new Set<Element>();
  const children = childElements(element);
  const holdsParagraphs = isBox(element) && !hasOwnText(element) && children.some(({ tag }) => tag === 'p');
  children.forEach((child, index) => {
    const isCard = holdsParagraphs && child.tag === 'a' && measure(child).linked > 0;
    if (
      kept.has(child) ||
      isInText(children, index, measure) ||
      titlesItem(child, children[index + 1], measure) ||
      !(isCard || isLinkList(child, measure) || isPicture(child, measure))
    )
      return;
    clutter.add(child);
    // "More stories", over the list of them.
    const previous = children[index - 1];
    const next = children[index + 1];
    if (previous && HEADINGS.has(previous.tag) && (!next || HEADINGS.has(next.tag))) clutter.add(previous);
  });
  element.children = element.children.filter((child) => typeof child === 'string' || !clutter.has(child));
  for (const child of childElements(element)) removeClutter(child, measure, kept);
}

/** A list that the text leads into, or that has a heading among its paragraphs, is part of it: a release's changes, say. */
function isInText(siblings: Element[], index: number, measure: Measures): boolean {
  const [list, previous] = [siblings[index], siblings[index - 1]];
  if (!list || !previous || !/^[ou]l$/.test(list.tag)) return false;
  const introduction = textOf(previous).trim();
  const isPointer = introduction.length < LONGEST_CAPTION && POINTS_ELSEWHERE.test(introduction);
  if (isPointer || findAll(list, isPictureOrAnchor).length > 0) return false;
  if (previous.tag === 'p') return LEADS_INTO_LIST.test(introduction.slice(-LONGEST_CAPTION));
  const isParagraph = (sibling: Element): boolean => sibling.tag === 'p' && measure(sibling).prose > 0;
  return HEADINGS.has(previous.tag) && siblings.slice(Math.max(index - 4, 0), index + 8).some(isParagraph);
}

/** In a piece on the ten best of something, each heading links to the thing that the next paragraph is about. */
function titlesItem(heading: Element, next: Element | undefined, measure: Measures): boolean {
  if (
    !HEADINGS.has(heading.tag) ||
    !next ||
    HEADINGS.has(next.tag) ||
    measure(heading).letters > LONGEST_NAME
  )
    return false;
  return !POINTS_ELSEWHERE.test(textOf(heading)) && !isLinkList(next, measure);
}

/** These mark a row of teasers, or a table of contents. */
function isPictureOrAnchor({ tag, attributes }: Element): boolean {
  return tag === 'img' || !!attributes.href?.startsWith('#');
}

/** A table with a header is data, however many of its cells are links. */
function isDataTable(element: Element): boolean {
  if (element.tag !== 'table') return false;
  const [part] = childElements(element).filter(({ tag }) => tag !== 'caption');
  const [row] = part?.tag === 'tbody' ? childElements(part) : [part];
  return !!row && (row.tag === 'thead' || childElements(row).filter(({ tag }) => tag === 'th').length > 1);
}

function isLinkList(element: Element, measure: Measures): boolean {
  if (!isBlock(element) || JUDGED_WITH_PARENT.has(element.tag) || isDataRow(element)) return false;
  const { letters, linked, prose } = measure(element);
  if (linked > letters * 0.5 && (isDataTable(element) || findAll(element, isDataTable).length > 0))
    return false;
  if (isBox(element)) return linked > letters * 0.5 && prose < linked;
  return (
    linked > letters * 0.75 && prose === 0 && !(element.tag === 'p' && SENTENCE_END.test(textOf(element)))
  );
}

/** A figure, or a box with little in it but an image. */
function isPicture(element: Element, measure: Measures): boolean {
  const isFrame = element.tag === 'div' && measure(element).letters < LONGEST_CAPTION && !hasOwnText(element);
  if (element.tag !== 'figure' && !isFrame) return false;
  const inside = findAll(element, () => true);
  return inside.some(({ tag }) => tag === 'img') && !inside.some(({ tag }) => ILLUSTRATES_WITH_TEXT.has(tag));
}

function hasOwnText(element: Element): boolean {
  return element.children.some((child) => typeof child === 'string' && child.trim() !== '');
}
