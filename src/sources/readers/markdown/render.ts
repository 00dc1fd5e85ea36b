import MarkdownIt from 'markdown-it';
import cjkFriendly from 'markdown-it-cjk-friendly';
import { countWords } from '../../../text/length.ts';
import { MAX_NESTING } from '../../limits.ts';
import { checkWords } from '../../size.ts';
import { checkElements } from '../markup.ts';

// Prose about code is full of `<name>` and `List<T>`, which as HTML would vanish, and `<script>`, which would
// take the rest of the document along. Only the tags that people format Markdown with count as markup.
const FORMATTING_TAG =
  /^<(?:!--|\/?(?:a|b|br|code|del|div|em|font|i|img|ins|kbd|li|mark|p|picture|r[pt]|ruby|s|small|source|span|strike|strong|su[bp]|u|[ou]l|math|m(?:[ino]|row|frac|sqrt|su[bp]|subsup|text))[\s/>])/i;

/** What GitHub and Pandoc add to CommonMark: where each starts, and the HTML that stands for it. */
const EXTENSIONS: [pattern: RegExp, toHtml: (text: string) => string][] = [
  // A footnote's mark, or the label before its text.
  [/\[\^[^\s\]]{1,40}\](?:(?<=^\[\^[^\s\]]{1,40}\]):)?/my, () => ''],
  // TeX stays as it is written, or its asterisks and underscores would be taken for emphasis. `$5 or $6` isn't TeX.
  [
    /\$\$[^$]{1,2000}\$\$|\$(?!\s)[^$\n`]{1,200}(?<![\s*_~])\$(?![\d~*])/y,
    (tex) => markdown.utils.escapeHtml(tex),
  ],
  [/\^(?<=[\p{L}\d)]\^)[-+−]?[\p{L}\d]{1,10}\^(?![\p{L}\d])/uy, (run) => `<sup>${run.slice(1, -1)}</sup>`],
];

// Past its own nesting limit markdown-it drops text silently, so ours has to be the one that is met first.
// Without the plugin, CommonMark leaves the asterisks in **「重要」**です.
const markdown = new MarkdownIt({ html: true, maxNesting: MAX_NESTING + 1 }).use(cjkFriendly);

markdown.renderer.rules.html_inline = (tokens, index) => {
  const tag = tokens[index]?.content ?? '';
  return FORMATTING_TAG.test(tag) ? tag : markdown.utils.escapeHtml(tag);
};

markdown.renderer.rules.extension = (tokens, index) => tokens[index]?.content ?? '';
markdown.inline.ruler.before('escape', 'extension', (state, silent) => {
  for (const [pattern, toHtml] of EXTENSIONS) {
    pattern.lastIndex = state.pos;
    const [text] = pattern.exec(state.src) ?? [];
    if (!text || state.pos + text.length > state.posMax) continue;
    if (!silent) state.push('extension', '', 0).content = toHtml(text);
    state.pos += text.length;
    return true;
  }
  return false;
});

// A footnote of one word, `[^1]: Ibid.`, would pass for a link's definition and vanish.
markdown.block.ruler.before('reference', 'footnote', (state, line) => {
  const text = state.getLines(line, line + 1, state.blkIndent, false);
  if (!/^\[\^[^\s\]]{1,40}\]:/.test(text)) return false;
  state.push('paragraph_open', 'p', 1);
  Object.assign(state.push('inline', '', 0), { content: text, children: [] });
  state.push('paragraph_close', 'p', -1);
  state.line = line + 1;
  return true;
});

// All of a document's tokens are in memory at once, so they are counted as they are made.
let tokenCount = 0;
/** One to open it, one for its content and one to close it. */
const TOKENS_PER_ELEMENT = 3;
markdown.block.State = class extends markdown.block.State {
  override push(type: string, tag: string, nesting: -1 | 0 | 1) {
    checkElements(++tokenCount / TOKENS_PER_ELEMENT);
    return super.push(type, tag, nesting);
  }
};
markdown.inline.State = class extends markdown.inline.State {
  override push(type: string, tag: string, nesting: -1 | 0 | 1) {
    checkElements(++tokenCount / TOKENS_PER_ELEMENT);
    return super.push(type, tag, nesting);
  }
};

export function renderMarkdown(text: string): string {
  checkWords(countWords(text));
  // The parser keeps a record of every line and mark, whether or not it makes a token.
  checkElements((text.length - text.replace(/[\n[*_`$^<>&]+/g, '').length) / 2);
  tokenCount = 0;
  return markdown.render(text);
}
