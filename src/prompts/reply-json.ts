import type { z } from 'zod';

/** The source of a pattern for a JSON string. */
export const JSON_STRING: string = String.raw`"(?:[^"\\]|\\.)*"`;

/** An object with no other inside it. A stray backslash ends a try, or each `{` in a cut string would read to the end. */
const FLAT_OBJECT = new RegExp(`\\{(?:${JSON_STRING}|[^"{}\\\\])*\\}`, 'gs');

/** The innermost objects of a reply that fit the schema. Text around them, or one that is damaged, costs no other. */
export function readEntries<T>(reply: string, schema: z.ZodType<T>): T[] {
  return (reply.match(FLAT_OBJECT) ?? []).flatMap((json) => schema.safeParse(parseJson(json)).data ?? []);
}

export function parseJson(json: string): unknown {
  try {
    // Models that no schema holds write real line breaks inside strings.
    return JSON.parse(json.replace(/\p{Cc}/gu, ' '));
  } catch {
    return undefined;
  }
}

export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
}
