import { type Draft, STEP_COUNT } from '../../src/density/chain.ts';
import { countWords } from '../../src/text/length.ts';

const STRING = /"((?:[^"\\]|\\.)*)"(\s*:)?/gs;
const LABEL = /^\W*(?:denser[ _])?(?:summary|step)[ _]?\d*\W*:\W*/i;
/** Tells a summary from an entity or a placeholder. */
const FEWEST_WORDS = 10;

/**
 * Reads a reply to the authors' prompt as generously as a person would: any summaries in any nesting, valid JSON
 * or not, else labelled lines of plain text. Entities bind only where they come directly before their summary.
 */
export function readAuthorsReply(reply: string): Draft[] {
  const [quoted, plain] = [quotedDrafts(reply), plainDrafts(reply)];
  return (quoted.length >= plain.length ? quoted : plain).slice(0, STEP_COUNT);
}

function quotedDrafts(reply: string): Draft[] {
  const drafts: Draft[] = [];
  let key = '';
  let missing: string[] = [];
  for (const [, raw = '', isKey] of reply.matchAll(STRING)) {
    const text = raw.replace(/\\n/g, ' ').replace(/\\(.)/g, '$1');
    if (isKey) key = text;
    else if (/entit/i.test(key)) missing.push(...text.split(';'));
    else if (key && isSummary(text)) {
      drafts.push({ missing, summary: text.replace(LABEL, '') });
      missing = [];
    }
  }
  return drafts;
}

function plainDrafts(reply: string): Draft[] {
  const lines = reply.replace(/:\s*\n\s*/g, ': ').split('\n');
  return lines
    .filter((line) => LABEL.test(line) && isSummary(line))
    .map((line) => ({ missing: [], summary: line.replace(LABEL, '') }));
}

function isSummary(text: string): boolean {
  return countWords(text) >= FEWEST_WORDS;
}
