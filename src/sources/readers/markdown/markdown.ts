import type { Extracted } from '../../extracted.ts';
import { extractFragment } from '../html/fragment.ts';
import { renderMarkdown } from './render.ts';

const FRONT_MATTER = /^\s*(---|\+\+\+)[ \t]*\n(?=[\w-]+ ?[:=])(.*?)\n\1[ \t]*(?:\n|$)/s;
const TITLE_FIELD = /^title ?[:=](.*)$/m;

export function extractMarkdown(source: string): Extracted {
  // CommonMark would turn a stray zero byte into a visible replacement character.
  const text = source.replace(/\r\n?/g, '\n').replaceAll('\0', '');
  const [frontMatter = '', , fields = ''] = text.match(FRONT_MATTER) ?? [];
  const { title, passages } = extractFragment(renderMarkdown(text.slice(frontMatter.length)));
  const declared = fields
    .match(TITLE_FIELD)?.[1]
    ?.trim()
    .replace(/^(["'])(.*)\1$/, '$2');
  return { title: declared || title, passages };
}
