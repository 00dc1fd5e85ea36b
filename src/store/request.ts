import { z } from 'zod';
import { chainSchema } from '../density/chain.ts';
import { optionsSchema } from '../options.ts';
import { type FailureCode, failures } from '../phrases/failures.ts';

const subjectSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('text'), text: z.string() }),
  z.object({ kind: z.literal('link'), url: z.string() }),
  z.object({ kind: z.literal('file'), id: z.string(), name: z.string().optional() }),
  /** What a thread is about: its first message's link or file, else the conversation. */
  z.object({ kind: z.literal('topic'), ts: z.string() }),
  z.object({ kind: z.literal('conversation'), ts: z.string() }),
]);

const askSchema = z.object({
  via: z.enum(['command', 'message', 'shortcut']),
  channel: z.string(),
  /** The thread that the card belongs in. A command has none until its parent is posted. */
  threadTs: z.string().optional(),
  /** The message that asked. */
  messageTs: z.string().optional(),
  userTeam: z.string().optional(),
  options: optionsSchema,
  /** Set once several subjects have been dealt out to a request each: the names of those that got none. */
  leftOut: z.array(z.string()).optional(),
});

const headingSchema = z.object({
  title: z.string(),
  link: z.string().optional(),
  words: z.number(),
  /** Whether the conversation never saw the source, so that only the requester may read its sentences. */
  restricted: z.boolean(),
});

export const postedSchema = z.object({ channel: z.string(), ts: z.string() });

const placesSchema = z.object({
  parent: postedSchema.optional(),
  card: postedSchema.optional(),
  /** A post that was started and may or may not have arrived. */
  unsure: z.object({ role: z.enum(['parent', 'card']), channel: z.string() }).optional(),
});

const failureSchema = z.object({
  // A code that a later version has dropped still opens.
  code: z.string().transform((code) => (code in failures ? code : 'internal') as FailureCode),
  values: z.record(z.string(), z.union([z.string(), z.number()])),
});

export const requestSchema = z.object({
  id: z.string(),
  user: z.string(),
  status: z.enum(['pending', 'done', 'failed']),
  ask: askSchema,
  input: z.array(subjectSchema).nullable(),
  responseUrl: z.string().nullable(),
  locale: z.enum(['en', 'ja']),
  heading: headingSchema.nullable(),
  chain: chainSchema.nullable(),
  failure: failureSchema.nullable(),
  places: placesSchema,
  /** Set when the chain is whole, and so may serve other requests. */
  cacheKey: z.string().nullable(),
  /** Whether this counts towards the person's hourly limit. */
  counted: z.boolean(),
  deleted: z.boolean(),
  /** Runs that were started and neither finished nor handed back. */
  attempts: z.number(),
  /** Times that the requester pressed Retry. */
  retries: z.number(),
  askedAt: z.number(),
  /** When the requester last changed the card, or 0. No edit from before then may be sent. */
  clickedAt: z.number(),
});

export type Request = z.infer<typeof requestSchema>;
export type Subject = z.infer<typeof subjectSchema>;
export type Ask = z.infer<typeof askSchema>;
export type Heading = z.infer<typeof headingSchema>;
export type Posted = z.infer<typeof postedSchema>;

/** Whether others saw the request being made, and expect its answer in its thread. */
export const isAskedOpenly = ({ via, options }: Ask): boolean => via === 'message' && !options.private;
