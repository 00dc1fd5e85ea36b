const OPENING = '<think>';
const CLOSING = '</think>';

/** A reply's text so far, without the thinking that some servers leave at its start. */
export function withoutThinking(content: string): string {
  const start = content.trimStart();
  if (OPENING.startsWith(start)) return '';
  const at = start.indexOf(CLOSING);
  const isOpened = start.startsWith(OPENING);
  if (at < 0) return isOpened ? '' : content;
  // Where a chat template writes the opening tag into the prompt, the reply holds only the closing one.
  const after = start.slice(at + CLOSING.length);
  return isOpened || !isMention(start.slice(0, at), after) ? after.trimStart() : content;
}

/** A summary of a text about models may itself speak of the tag: in a JSON string, in quotes or in mid-sentence. */
function isMention(before: string, after: string): boolean {
  if (before.endsWith('\n') || after.startsWith('\n')) return false;
  if (/^(\{|```)/.test(before)) return before.replace(/\\./g, '').split('"').length % 2 === 0;
  return before.includes(OPENING) || (/[ `"“「]$/.test(before) && !/^\s*(\{|```|\p{Lu})/u.test(after));
}
