import { z } from 'zod';
import { ANCHOR_STEP } from '../density/chain.ts';
import { optionsSchema } from '../options.ts';
import { type FailureCode, failures } from '../phrases/failures.ts';
import { scheduleSchema } from '../schedule.ts';
import { omissionSchema } from '../sources/source-schema.ts';

const messageRef = z.object({ ts: z.string(), threadTs: z.string().optional() });

const valuesSchema = z.record(z.string(), z.union([z.string(), z.number()]));

const link = z.object({ kind: z.literal('link'), url: z.string() });
const file = z.object({ kind: z.literal('file'), id: z.string(), name: z.string().optional() });
/** `from` is the message that holds the text. A command's text is in none. */
const text = z.object({ kind: z.literal('text'), text: z.string(), from: messageRef.optional() });
const offeredSchema = z.discriminatedUnion('kind', [text, link, file]);

/** What a job is about. The first five can be read as they stand; the others are looked up first. */
const subjectSchema = z.discriminatedUnion('kind', [
  text,
  link,
  file,
  /** `otherwise` is what its first message offers, should nobody have replied. */
  z.object({ kind: z.literal('conversation'), ts: z.string(), otherwise: z.array(offeredSchema).optional() }),
  /** By default the one that was asked in. Its `period` is as it was typed until the job has fixed it. */
  z.object({
    kind: z.literal('channel'),
    channel: z.string().optional(),
    period: z.union([z.string(), z.object({ from: z.number(), to: z.number() })]).optional(),
  }),
  /** The text of one message. */
  messageRef.extend({ kind: z.literal('message') }),
  /** What a thread is about: its card's source, its first message's link or file, or the conversation. */
  z.object({ kind: z.literal('topic'), ts: z.string() }),
  /** Whatever one message offers. */
  messageRef.extend({ kind: z.literal('offer') }),
  z.object({ kind: z.literal('earlierFile') }),
  /** The nearest message above that has a link, a file or a text. */
  z.object({ kind: z.literal('earlierPost') }),
  /** The source of the last card in a DM. */
  z.object({ kind: z.literal('lastCard') }),
]);

const settingSchema = z.discriminatedUnion('change', [
  z.object({ change: z.enum(['watch', 'unwatch']) }),
  z.object({ change: z.literal('digest'), channel: z.string().optional(), schedule: scheduleSchema }),
  z.object({ change: z.literal('stopDigest'), channel: z.string().optional() }),
]);

/** What a job has to say instead of a card. */
const noticeSchema = z.object({
  phrase: z.enum([
    'watching',
    'watchChanged',
    'stillWatching',
    'unwatched',
    'notWatched',
    'watchCapped',
    'digestSet',
    'digestsStopped',
    'noDigests',
  ]),
  values: valuesSchema.optional(),
  channel: z.string().optional(),
  /** Whether it is for the whole channel. */
  isOpen: z.boolean().optional(),
});

/** Where a job came from, and what was asked. */
const askSchema = z.object({
  via: z.enum(['command', 'message', 'shortcut', 'reaction', 'watch', 'schedule']),
  channel: z.string(),
  /** The thread that the card belongs in. A command has none until its parent is posted. */
  threadTs: z.string().optional(),
  /** The message that asked, or whose menu was used. */
  messageTs: z.string().optional(),
  /** The message that offered the source. The card goes when it does. */
  sourceTs: z.string().optional(),
  userTeam: z.string().optional(),
  /** Whether a feed posted the source. It is then read with no person's rights. */
  byBot: z.boolean().optional(),
  setting: settingSchema.optional(),
  notice: noticeSchema.optional(),
  options: optionsSchema,
  defaultStep: z.number().optional(),
  resize: z.enum(['shorter', 'longer']).optional(),
  /** A question about a card, in Slack's markup. */
  question: z.string().optional(),
  /** Whether the words were neither a request nor a question, and so want no second card. */
  isRemark: z.boolean().optional(),
  /** Where the source is, if that isn't `channel`. The asker must be a member, and the answer is private. */
  sourceChannel: z.string().optional(),
  /** What else the message offered, that could have been meant. */
  passedOver: z.enum(['text', 'links', 'replies']).optional(),
  /** Set once several subjects have been given a job each: this one's name, and those of any that got none. */
  subjectName: z.string().optional(),
  leftOut: z.array(z.string()).optional(),
});

/** What a card says about its source. */
const headingSchema = z.object({
  title: z.string(),
  link: z.string().optional(),
  words: z.number(),
  /** Whether the conversation never saw the source, so that only the asker may read its sentences. */
  restricted: z.boolean(),
  /** How to read the source again. It holds no text, so a command's paste has none. */
  subject: subjectSchema.optional(),
  omitted: z.array(omissionSchema).optional(),
  recognized: z.boolean().optional(),
  /** For Slack's messages. The days are on the asker's clock, as `2027-03-05`. */
  talk: z.object({ messages: z.number(), people: z.number(), from: z.string(), to: z.string() }).optional(),
  /** The focus or the question, as plain text. */
  focus: z.string().optional(),
  /** The default language that gave way, for want of a model. */
  untranslated: z.string().optional(),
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
  values: valuesSchema,
});

export const jobSchema = z.object({
  id: z.string(),
  /** A `removal` takes the asker's last card in a thread away. */
  kind: z.enum(['summary', 'question', 'catchup', 'removal', 'setting', 'notice']),
  user: z.string(),
  status: z.enum(['pending', 'done', 'failed']),
  ask: askSchema,
  input: z.array(subjectSchema).nullable(),
  responseUrl: z.string().nullable(),
  locale: z.enum(['en', 'ja']),
  heading: headingSchema.nullable(),
  /** Beside a summary, this is why it lacks steps. */
  failure: failureSchema.nullable(),
  places: placesSchema,
  /** Whether this counts towards the person's hourly limit. */
  counted: z.boolean(),
  deleted: z.boolean(),
  /** Runs that were started and neither finished nor handed back. */
  attempts: z.number(),
  /** Times that the asker pressed Retry. */
  retries: z.number(),
  askedAt: z.number(),
  /** The step that the asker last clicked for. It may not be written yet. */
  clickedStep: z.number().nullable(),
});

export type Job = z.infer<typeof jobSchema>;
export type Subject = z.infer<typeof subjectSchema>;
export type Offered = z.infer<typeof offeredSchema>;
export type Ask = z.infer<typeof askSchema>;
export type Heading = z.infer<typeof headingSchema>;
export type Setting = z.infer<typeof settingSchema>;
export type Notice = z.infer<typeof noticeSchema>;
export type Posted = z.infer<typeof postedSchema>;

/** In place of the id of a channel that was named but not linked. */
export const UNKNOWN_CHANNEL = '?';

/** A job counts once towards the hourly limit, however often it is retried. */
const MAX_RETRIES = 5;

export const canRetry = ({ failure, input, retries }: Job): boolean =>
  failure !== null && failures[failure.code].retry === true && input !== null && retries < MAX_RETRIES;

/** Whether others saw the request being made, and expect its answer in its thread. */
export const isAskedOpenly = ({ via, options }: Ask): boolean => via === 'message' && !options.private;

/** The thread that a request was made in, if it had replies by then. */
export const threadAskedIn = ({
  threadTs,
  messageTs,
}: Pick<Ask, 'threadTs' | 'messageTs'>): string | undefined =>
  threadTs === messageTs ? undefined : threadTs;

export const sourceChannelOf = ({ sourceChannel, channel }: Ask): string => sourceChannel ?? channel;

export const stepAskedFor = ({ clickedStep, ask }: Pick<Job, 'clickedStep' | 'ask'>): number =>
  clickedStep ?? ask.options.step ?? ask.defaultStep ?? ANCHOR_STEP;

/** Whether nobody is waiting for it. Such work is done quietly, and after what people asked for. */
export const isUnasked = ({ via }: Ask): boolean => via === 'watch' || via === 'schedule';

/** Names a message as its permalink does. */
export const messageKey = (channel: string, ts: string): string => `${channel}/p${ts.replace('.', '')}`;
