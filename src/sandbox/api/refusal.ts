import type { z } from 'zod';
import { holds, type Installation } from '../workspace/installation.ts';

/** Slack's `ok: false`. The message is its error code. */
export class Refusal extends Error {
  override readonly name = 'Refusal';

  constructor(
    code: string,
    readonly details: Record<string, unknown> = {},
  ) {
    super(code);
  }
}

export function refuse(code: string): never {
  throw new Refusal(code);
}

export function requireScope(installation: Installation, scope: string): void {
  if (holds(installation, scope)) return;
  throw new Refusal('missing_scope', { needed: scope, provided: installation.scopes.join(',') });
}

export function parseOrRefuse<T>(schema: z.ZodType<T>, value: unknown, code = 'invalid_arguments'): T {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const messages = error.issues.map(
    ({ message, path }) => `[ERROR] ${message} [json-pointer:/${path.join('/')}]`,
  );
  throw new Refusal(code, { response_metadata: { messages } });
}
