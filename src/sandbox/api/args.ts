import { z } from 'zod';
import type { Incoming } from '../server.ts';
import type { Team } from '../workspace/workspace.ts';

/** A call's arguments. `blocks`, `metadata` and `view` are parsed, however they were sent. */
export type Args = Record<string, unknown>;

export type Method = (args: Args, team: Team) => Record<string, unknown>;

const NESTED = ['blocks', 'metadata', 'view'];

export const flag = z.union([z.boolean(), z.stringbool()]).default(false);

export function readArgs({ url, headers, body }: Incoming): Args {
  const args: Args = headers['content-type']?.startsWith('application/json')
    ? z.looseObject({}).catch({}).parse(parseJson(body))
    : Object.fromEntries([...url.searchParams, ...new URLSearchParams(body)]);
  for (const name of NESTED) if (typeof args[name] === 'string') args[name] = parseJson(args[name]);
  return args;
}

/** What isn't JSON stays a string, for the schema that reads it to refuse. */
function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
