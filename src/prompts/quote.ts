const TAGS = ['source', 'article', 'summary', 'focus', 'question'] as const;

/** The bracket that starts one of our tags, or a chat template's marker such as `<|im_end|>`. */
const TAG_START = new RegExp(String.raw`<(?=[\s/]{0,20}(?:${TAGS.join('|')})\b|[|｜])`, 'gi');

/** Puts other people's text between tags that it can't close, so that it can't go on as if it were us. */
export function quote(tag: (typeof TAGS)[number], text: string): string {
  return `<${tag}>\n${text.replace(TAG_START, '‹')}\n</${tag}>`;
}
