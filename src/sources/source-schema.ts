// Apart from source.ts, so that the threads which only need its types don't load zod.
import { z } from 'zod';

/** Where a reader would find a passage. A web page's passages need none: their own words locate them. */
export const placeSchema = z.union([
  z.object({ page: z.number() }),
  z.object({ slide: z.number() }),
  /** From the start of a recording. */
  z.object({ seconds: z.number() }),
  /** A Slack message's permalink, and when it was sent on the asker's clock, as `2027-03-05 14:30`. */
  z.object({ message: z.string(), time: z.string() }),
]);

/** Something that a person who opened the source would see, and that its summary doesn't cover. */
export const omissionSchema = z.discriminatedUnion('what', [
  z.object({ what: z.literal('pages'), pages: z.array(z.number()) }),
  /** Large pictures with little text beside them. A Word file has neither pages nor slides to name. */
  z.object({
    what: z.literal('pictures'),
    pages: z.array(z.number()).optional(),
    slides: z.array(z.number()).optional(),
  }),
  z.object({ what: z.literal('paywall') }),
  /** Attached to a thread's messages or to an email. */
  z.object({ what: z.literal('files'), names: z.array(z.string()) }),
  /** The thread under a message, where the bot can't read it. */
  z.object({ what: z.literal('replies') }),
  /** A channel's threads whose replies there was no time to read. */
  z.object({ what: z.literal('threads'), count: z.number() }),
  /** A channel's messages before the latest `limit`. */
  z.object({ what: z.literal('earlier'), limit: z.number() }),
  /** A model's notes on a long source ended at their limit. */
  z.object({ what: z.literal('notes') }),
  /** The model's server dropped part of the prompt. */
  z.object({ what: z.literal('prompt') }),
]);
