import { z } from 'zod';
import type { Draft } from '../../density/chain.ts';
import type { Completion } from '../../model/completion.ts';
import { JSON_STRING, oneLine, parseJson, readEntries } from '../../prompts/reply-json.ts';
import { splitSentences } from '../../text/sentences.ts';

const FIELD = new RegExp(
  String.raw`\{|"summary"\s*:\s*(${JSON_STRING})(?=\s*(?:\}|,\s*(?:["}]|$)|$))|"missing"\s*:\s*(${JSON_STRING}|\[(?:${JSON_STRING}|[\s,])*\])`,
  'gis',
);

/** A step is asked to add three entities at most. Each that it declares is looked for in every later step. */
const MOST_MISSING = 30;

const missingSchema = z
  .union([z.array(z.string()), z.string().transform((list) => list.split(';'))])
  .catch([]);
const summarySchema = z.string().regex(/\p{L}/u);

const optionalLine = z.string().transform(oneLine).catch('');
const outcomeSchema = z.object({
  kind: z.enum(['decided', 'todo', 'open']),
  text: summarySchema.transform(oneLine),
  owner: optionalLine,
  due: optionalLine,
  passages: z.array(z.coerce.number().catch(0)).catch([]),
});

/**
 * The steps whose summary has closed in a reply that may still be growing. It picks out fields instead of
 * parsing the whole, so text around the JSON, or a reply cut short, costs only the steps that it damages.
 */
export function readDrafts(reply: string): Draft[] {
  const drafts: Draft[] = [];
  let draft: Draft = { missing: [], summary: '' };
  for (const [, summary, missing] of reply.matchAll(FIELD)) {
    if (missing) {
      draft.missing = missingSchema
        .parse(parseJson(missing))
        .map(oneLine)
        .filter(Boolean)
        .slice(0, MOST_MISSING);
    } else if (summary) {
      draft.summary = oneLine(summarySchema.safeParse(parseJson(summary)).data ?? '');
      if (draft.summary && drafts.at(-1) !== draft) drafts.push(draft);
    } else {
      draft = { missing: [], summary: '' };
    }
  }
  return drafts;
}

/** A conversation's outcomes as the model gave them. One that is damaged costs only itself. */
export function readOutcomes(reply: string): z.infer<typeof outcomeSchema>[] {
  const [, listed = ''] = reply.split(/"outcomes"\s*:/);
  return readEntries(listed, outcomeSchema);
}

export function saysFocusAbsent(reply: string): boolean {
  return /"focusAbsent"\s*:\s*true/.test(reply);
}

/** A summary that was asked for in plain text, without the preface, marks and remarks that small models add. */
export function readPlainSummary({ text, truncated }: Completion): string {
  const lines = text
    .replace(/<\/?summary>|\*\*| ?\[\d{1,6}\]/g, '')
    .split('\n')
    .map((line) => oneLine(line).replace(/^(?:summary|要約) ?[:：] ?/i, ''))
    .filter((line) => /\p{L}/u.test(line) && !/^[#(（]|[:：]$/.test(line));
  const summary = lines.join(' ').replace(/。 /g, '。');
  return truncated ? splitSentences(summary).slice(0, -1).join(' ') : summary;
}
