import type { Format } from '../model/completion.ts';

const string = { type: 'string' };
const integer = { type: 'integer' };

/**
 * The one reply shape of chain, repair and check calls; each leaves empty what it wasn't asked for. OpenAI caches the
 * schema ahead of the messages, so a second shape would cost the source's tokens again. It keeps to the keywords
 * that every provider accepts: no bounds, patterns or optional fields.
 */
export const REPLY_FORMAT: Format = {
  name: 'chain',
  schema: object({
    steps: list(object({ missing: list(string), summary: string })),
    outcomes: list(
      object({
        kind: { type: 'string', enum: ['decided', 'todo', 'open'] },
        text: string,
        owner: string,
        due: string,
        passages: list(integer),
      }),
    ),
    focusAbsent: { type: 'boolean' },
    checks: list(
      object({
        sentence: integer,
        passages: list(integer),
        quotes: list(string),
        faults: list(string),
        correction: string,
      }),
    ),
  }),
};

export function list(items: object): object {
  return { type: 'array', items };
}

export function object(properties: object): Format['schema'] {
  return { type: 'object', properties, required: Object.keys(properties), additionalProperties: false };
}
