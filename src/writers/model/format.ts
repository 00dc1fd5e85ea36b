import type { Format } from '../../model/completion.ts';

const MOST_MISSING = 3;
/** Left alone, small models declare whole sentences, which is slow and binds later steps to too much. */
const NARROW_MISSING = { entities: 2, characters: 32 };
const MOST_SUFFIXES = 20;

export interface ReplyShape {
  /** The most that a summary may have. */
  sentences: number;
  /** For each step asked for, the entities that it may declare. None leaves the choice to the model. */
  choices: string[][];
}

/**
 * The reply that every chain call asks for. Small models can't count words and ignore most instructions, but they
 * keep their length when held to a number of sentences, and they use an entity once they have declared it. A limit
 * on a summary's words or characters would instead cut it in mid-sentence.
 */
export function replyFormat({ sentences, choices }: ReplyShape, language: string, text: string): Format {
  const pattern = summaryPattern(sentences, language, text);
  const narrowSteps = choices.map((entities) => {
    const entity = entities.length > 0 ? { enum: entities } : { maxLength: NARROW_MISSING.characters };
    return step(NARROW_MISSING.entities, entity, { pattern });
  });
  const steps = { type: 'array', minItems: choices.length, maxItems: choices.length };
  return {
    name: 'chain',
    schema: object({ steps: { ...steps, items: step(MOST_MISSING) } }),
    narrowSchema: object({ steps: { ...steps, prefixItems: narrowSteps } }),
  };
}

/** Whole sentences, as many as asked or one fewer, in the languages whose sentence ends are known. */
function summaryPattern(sentences: number, language: string, text: string): string | undefined {
  const more = `{${Math.max(0, sentences - 2)},${sentences - 1}}`;
  if (language === 'ja') return String.raw`^[^。"\\\n]+。([^。"\\\n]+。)${more}$`;
  if (language !== 'en') return undefined;
  // A full stop inside a word is allowed only as in the source ("Node.js"), or a model would use it to run on.
  const suffixes = [...new Set(text.match(/(?<=\w\.)[a-z]{1,10}\b/g))].slice(0, MOST_SUFFIXES);
  const inner = `[A-Z][a-z]{0,2}[.]|[.](${['[0-9]', ...suffixes].join('|')})`;
  const sentence = String.raw`([^."\\\n]|${inner})+[.]['’”)]?`;
  return `^${sentence}( ${sentence})${more}$`;
}

function step(mostMissing: number, entity: object = {}, summary: object = {}): Format['schema'] {
  return object({
    missing: { type: 'array', minItems: 1, maxItems: mostMissing, items: { type: 'string', ...entity } },
    summary: { type: 'string', ...summary },
  });
}

function object(properties: object): Format['schema'] {
  return { type: 'object', properties, required: Object.keys(properties), additionalProperties: false };
}
