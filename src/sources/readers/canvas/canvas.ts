import type { Extracted } from '../../extracted.ts';
import { extractFragment } from '../html/fragment.ts';

/** A canvas writes every list as `ul`, inside a section whose style says which kind it is. */
const NUMBERED_LIST = '6';
const CHECKLIST = '7';
const SECTION_STYLE = /^<div[^>]*\sdata-section-style=["']?(\d+)/;

/** Reads a Slack canvas, with the numbers and ticks that its HTML only hints at. */
export function extractCanvas(html: string): Extracted {
  let style: string | undefined;
  const plainHtml = html.replace(/<\/?(?:div|ul|li)\b[^<>]*>/g, (tag) => {
    if (tag.startsWith('<div')) style = tag.match(SECTION_STYLE)?.[1];
    if (style === NUMBERED_LIST) return tag.replace(/^(<\/?)ul/, '$1ol');
    if (style !== CHECKLIST || !tag.startsWith('<li')) return tag;
    return `${tag}${/class=["'][^"']*\bchecked/.test(tag) ? '☒' : '☐'} `;
  });
  return extractFragment(plainHtml);
}
