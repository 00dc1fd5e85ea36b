import MarkdownIt from 'markdown-it';
import cjkFriendly from 'markdown-it-cjk-friendly';
import type { Extracted } from '../../extracted.ts';
import { MAX_NESTING } from '../../limits.ts';
import { paragraphsOf, toPlainText } from '../html/plain-text.ts';
import { isNeverRead } from '../html/tags.ts';
import { findAll, parseMarkup, removeAll } from '../markup.ts';

const FRONT_MATTER = /^\s*(---|\+\+\+)[ \t]*\n(?=[\w-]+ ?[:=])(.*?)\n\1[ \t]*(?:\n|$)/s;
const TITLE_FIELD = /^title ?[:=](.*)$/m;

// Past its own nesting limit markdown-it drops text silently, so ours has to be the one that is met first.
// Without the plugin, CommonMark leaves the asterisks in **「重要」**です.
const markdown = new MarkdownIt({ html: true, maxNesting: MAX_NESTING + 1 }).use(cjkFriendly);

// Prose about code is full of `<name>` and `List<T>`, which as HTML would vanish, and `<script>`, which would
// take the rest of the document along. Only the tags that people format Markdown with count as markup.
const FORMATTING_TAG =
  /^<(?:!--|\/?(?:a|b|br|code|del|div|em|font|i|img|ins|kbd|li|mark|p|picture|r[pt]|ruby|s|small|source|span|strong|su[bp]|u|[ou]l)[\s/>])/i;
markdown.renderer.rules.html_inline = (tokens, index) => {
  const tag = tokens[index]?.content ?? '';
  return FORMATTING_TAG.test(tag) ? tag : markdown.utils.escapeHtml(tag);
};

export function extractMarkdown(source: string): Extracted {
  // CommonMark would turn a stray zero byte into a visible replacement character.
  const text = source.replace(/\r\n?/g, '\n').replaceAll('\0', '');
  const [frontMatter = '', , fields = ''] = text.match(FRONT_MATTER) ?? [];
  const root = parseMarkup(markdown.render(text.slice(frontMatter.length)), 'html');
  removeAll(root, isNeverRead);
  const [heading] = findAll(root, ({ tag }) => tag === 'h1');
  const declared = fields
    .match(TITLE_FIELD)?.[1]
    ?.trim()
    .replace(/^(["'])(.*)\1$/, '$2');
  return {
    title: declared || (heading && toPlainText(heading)),
    passages: paragraphsOf(root).map((text) => ({ text })),
  };
}
