import { z } from 'zod';

// Block Kit's limits, for the blocks and fields that the app sends or that others' messages have. Any other
// is refused, so that the page never shows less than Slack would.

const id = z.string().min(1).max(255).optional();
const filled = (max: number): z.ZodString => z.string().min(1).max(max);
const plain = z.strictObject({
  type: z.literal('plain_text'),
  text: z.string(),
  emoji: z.boolean().optional(),
});
const mrkdwn = z.strictObject({
  type: z.literal('mrkdwn'),
  text: z.string(),
  verbatim: z.boolean().optional(),
});
const label = (max: number): typeof plain => plain.extend({ text: filled(max) });
const prose = (max: number): z.ZodDiscriminatedUnion<[typeof plain, typeof mrkdwn]> =>
  z.discriminatedUnion('type', [label(max), mrkdwn.extend({ text: filled(max) })]);
const distinct = (values: (string | undefined)[]): boolean =>
  values.every((value, index) => value === undefined || values.indexOf(value) === index);

const option = z.strictObject({ text: label(75), value: filled(150) });

const control = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.literal('button'),
    action_id: id,
    text: label(75),
    value: filled(2000).optional(),
  }),
  z.strictObject({ type: z.literal('overflow'), action_id: id, options: z.array(option).min(1).max(5) }),
  z
    .strictObject({
      type: z.literal('static_select'),
      action_id: id,
      options: z.array(option).min(1).max(100),
      initial_option: option.optional(),
    })
    .refine(
      ({ options, initial_option: initial }) =>
        !initial || options.some((each) => JSON.stringify(each) === JSON.stringify(initial)),
      'initial_option must be one of the options',
    ),
]);

const flag = z.boolean().optional();
const style = z.strictObject({ bold: flag, italic: flag, strike: flag, code: flag }).optional();
const leaf = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('text'), text: z.string().min(1), style }),
  z.strictObject({ type: z.literal('link'), url: z.url(), text: z.string().min(1).optional(), style }),
  z.strictObject({ type: z.literal('user'), user_id: z.string().min(1), style }),
  z.strictObject({ type: z.literal('channel'), channel_id: z.string().min(1), style }),
  z.strictObject({ type: z.literal('broadcast'), range: z.enum(['here', 'channel', 'everyone']), style }),
]);
const leaves = z.array(leaf).min(1);
const paragraph = z.strictObject({ type: z.literal('rich_text_section'), elements: leaves });
const richPart = z.discriminatedUnion('type', [
  paragraph,
  z.strictObject({ type: z.literal('rich_text_quote'), elements: leaves }),
  z.strictObject({ type: z.literal('rich_text_preformatted'), elements: leaves }),
  z.strictObject({
    type: z.literal('rich_text_list'),
    style: z.enum(['bullet', 'ordered']),
    elements: z.array(paragraph).min(1),
    indent: z.int().min(0).max(8).optional(),
    offset: z.int().min(0).optional(),
  }),
]);

const block = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('rich_text'), block_id: id, elements: z.array(richPart).min(1) }),
  z.strictObject({ type: z.literal('header'), block_id: id, text: label(150) }),
  z.strictObject({ type: z.literal('context'), block_id: id, elements: z.array(prose(3000)).min(1).max(10) }),
  z.strictObject({
    type: z.literal('section'),
    block_id: id,
    text: prose(3000),
    accessory: control.optional(),
  }),
  z
    .strictObject({ type: z.literal('actions'), block_id: id, elements: z.array(control).min(1).max(25) })
    .refine(({ elements }) => distinct(elements.map((each) => each.action_id)), 'action_id is repeated'),
]);

const blocks = z
  .array(block)
  .refine((all) => distinct(all.map((each) => each.block_id)), 'block_id is repeated');

export const messageBlocks = blocks.max(50);
export const homeView = z.strictObject({
  type: z.literal('home'),
  blocks: blocks.max(100),
});

export type Block = z.infer<typeof block>;
export type RichPart = z.infer<typeof richPart>;
export type Leaf = z.infer<typeof leaf>;
export type Control = z.infer<typeof control>;
export type Prose = z.infer<typeof plain | typeof mrkdwn>;
