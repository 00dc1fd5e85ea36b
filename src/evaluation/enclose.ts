/** Puts other people's text between tags that it can't close. */
export function enclose(tag: 'article' | 'summary', text: string): string {
  return `<${tag}>\n${text.replace(/<(?=[\s/]{0,9}(?:article|summary)\b|\|)/gi, '‹')}\n</${tag}>`;
}
