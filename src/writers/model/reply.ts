import { z } from 'zod';
import type { Draft } from '../../density/chain.ts';

const STRING = String.raw`"(?:[^"\\]|\\.)*"`;
const FIELD = new RegExp(
  String.raw`\{|"summary"\s*:\s*(${STRING})(?=\s*(?:\}|,\s*["}]|,?\s*$))|"missing"\s*:\s*(${STRING}|\[(?:${STRING}|[\s,])*\])`,
  'gis',
);

const missingSchema = z
  .union([z.array(z.string()), z.string().transform((list) => list.split(';'))])
  .catch([]);
const summarySchema = z.string().regex(/\p{L}/u);

/**
 * The steps whose summary has closed in a reply that may still be growing. It picks out fields instead of
 * parsing the whole, so text around the JSON, or a reply cut short, costs only the steps that it damages.
 */
export function readDrafts(reply: string): Draft[] {
  const drafts: Draft[] = [];
  let draft: Draft = { missing: [], summary: '' };
  for (const [, summary, missing] of withoutThinking(reply).matchAll(FIELD)) {
    if (missing) {
      draft.missing = missingSchema.parse(parse(missing)).map(oneLine).filter(Boolean);
    } else if (summary) {
      draft.summary = oneLine(summarySchema.safeParse(parse(summary)).data ?? '');
      if (draft.summary && !drafts.includes(draft)) drafts.push(draft);
    } else {
      draft = { missing: [], summary: '' };
    }
  }
  return drafts;
}

/** Local reasoning models think aloud before they answer, often in drafts of the JSON. */
export function withoutThinking(reply: string): string {
  return reply.replace(/^\s*<think>.*?(<\/think>|$)/s, '');
}

function parse(json: string): unknown {
  try {
    // Models that no schema holds write real line breaks inside strings.
    return JSON.parse(json.replace(/\p{Cc}/gu, ' '));
  } catch {
    return undefined;
  }
}

function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
}
