import { setTimeout as sleep } from 'node:timers/promises';
import type { App } from '@slack/bolt';
import { z } from 'zod';
import { type Chain, stepAt } from '../../density/chain.ts';
import type { Locale } from '../../phrases/phrase.ts';
import type { Heading, Job } from '../../store/job.ts';
import type { Summaries, Summary } from '../../store/summaries.ts';
import type { Bot } from '../bot.ts';
import { renderJob, showLatest } from '../delivery/card.ts';
import { postEphemeral } from '../delivery/ephemeral.ts';
import { ACTIONS, decodeValue } from '../views/actions.ts';
import type { View } from '../views/blocks.ts';
import { cardView } from '../views/card.ts';
import { noticeView } from '../views/notices.ts';
import { sourcesView } from '../views/sources.ts';

interface Click {
  job: Job;
  /** The step, or the retry, that the button names. */
  number: number;
  user: string;
  byAsker: boolean;
  /** Whether the clicked message is one that only this person sees. */
  ephemeral: boolean;
  responseUrl: string;
  locale(): Promise<Locale>;
  /** Adds a message beside the clicked one that only this person sees, without holding up the acknowledgement. */
  replyPrivately(reply: (locale: Locale) => View | Promise<View>): void;
}

const bodySchema = z.object({
  user: z.object({ id: z.string() }),
  channel: z.object({ id: z.string() }),
  response_url: z.string(),
  container: z.object({ is_ephemeral: z.boolean().optional(), thread_ts: z.string().optional() }).optional(),
  message: z.object({ ts: z.string(), thread_ts: z.string().optional() }).optional(),
  actions: z.tuple([
    z.object({ value: z.string().optional(), selected_option: z.object({ value: z.string() }).optional() }),
  ]),
});

const goneView = (locale: Locale): View => noticeView(locale, 'gone');

type CardClick = Click & Summary & { heading: Heading };

const POLL_MS = 200;
/** A response URL lasts for half an hour. */
const LONGEST_WAIT_MS = 25 * 60_000;

/** Waits until the chain has the clicked step, or never will. Nothing if it is deleted meanwhile. */
async function waitForStep(
  summaries: Summaries,
  { job, chain, number }: CardClick,
): Promise<Chain | undefined> {
  let latest: Chain | undefined = chain;
  const deadline = Date.now() + LONGEST_WAIT_MS;
  while (latest?.stage === 'anchored' && latest.steps.length < number && Date.now() < deadline) {
    await sleep(POLL_MS, undefined, { ref: false });
    latest = (await summaries.of(job.id))?.chain;
  }
  return latest;
}

/** Has the clicked message show its job as that is stored now. */
function redraw({ store, slack, later }: Bot, { job, responseUrl }: Click): void {
  later(showLatest(renderJob(store, job.id), (render) => slack.outbox.replace(responseUrl, render)));
}

/** Only the asker may change what everyone is reading. Anyone else gets a copy, which can't be edited later. */
async function showStep(bot: Bot, click: CardClick): Promise<void> {
  const { store, slack, later } = bot;
  const { job, heading, number, responseUrl } = click;
  if (click.byAsker) {
    await store.jobs.noteClick(job.id, number);
    return redraw(bot, click);
  }
  async function copy(locale: Locale): Promise<View> {
    const chain = await waitForStep(store.summaries, click);
    return (chain && cardView({ job, heading, chain, locale, copyOf: number })) ?? goneView(locale);
  }
  if (click.ephemeral) later(slack.outbox.replace(responseUrl, () => click.locale().then(copy)));
  else click.replyPrivately(copy);
}

function showSources({ job, heading, chain, number, byAsker, replyPrivately }: CardClick): void {
  const step = stepAt(chain, number);
  if (!step) replyPrivately(goneView);
  else if (byAsker || !heading.restricted)
    replyPrivately((locale) => sourcesView(step, heading, locale, job.kind === 'question'));
  else replyPrivately((locale) => noticeView(locale, 'sourcesRestricted'));
}

async function vote(
  { store }: Bot,
  { chainId, chain, number, user, replyPrivately }: CardClick,
): Promise<void> {
  const step = stepAt(chain, number)?.step;
  if (!step) return replyPrivately(goneView);
  await store.votes.cast(chainId, user, step);
  replyPrivately((locale) => noticeView(locale, 'voted', { step }));
}

async function erase({ store, slack, dispatcher, later }: Bot, { job, responseUrl }: Click): Promise<void> {
  await store.jobs.erase(job);
  // The URL removes the card at once, even one that the bot didn't post itself. The queue sees to the rest.
  later(
    slack.outbox.respond(responseUrl, { delete_original: true }).finally(() => dispatcher.submit(job.id)),
  );
}

async function retry(bot: Bot, click: Click): Promise<void> {
  const { store, slack, dispatcher, later } = bot;
  const { job, number, responseUrl, ephemeral } = click;
  if (!(await store.jobs.reopen(job.id, number, responseUrl))) {
    if (job.failure && !job.input) click.replyPrivately(goneView);
    return;
  }
  dispatcher.submit(job.id);
  if (ephemeral)
    return later(slack.outbox.replace(responseUrl, async () => noticeView(job.locale, 'retrying')));
  if (job.places.card ?? job.places.unsure) return redraw(bot, click);
  // This card came through a response URL, so the job can't edit it, and will post another.
  later(slack.outbox.respond(responseUrl, { delete_original: true }));
}

/** Handles a card's button. What `handle` stores is stored before the acknowledgement. */
function onClick(
  app: App,
  { store, slack, later }: Pick<Bot, 'store' | 'slack' | 'later'>,
  action: string,
  handle: (click: Click) => Promise<void> | void,
): void {
  app.action(action, async ({ body, ack }) => {
    const { user, channel, response_url: responseUrl, container, message, actions } = bodySchema.parse(body);
    const { id, number } = decodeValue(actions[0].value ?? actions[0].selected_option?.value ?? '');
    const job = await store.jobs.get(id);
    const byAsker = job?.user === user.id;
    const locale = async (): Promise<Locale> => (byAsker ? job.locale : slack.people.locale(user.id));

    // A card that starts a thread, as in a DM, is seen outside it.
    const thread = container?.thread_ts ?? message?.thread_ts;
    const recipient = {
      user: user.id,
      channel: channel.id,
      threadTs: thread === message?.ts ? undefined : thread,
      responseUrl,
    };
    const replyPrivately: Click['replyPrivately'] = (reply) =>
      later(
        locale()
          .then(reply)
          .then((view) => postEphemeral(slack.outbox, recipient, view)),
      );

    if (!job || job.deleted) replyPrivately(goneView);
    else {
      const ephemeral = container?.is_ephemeral ?? !message;
      await handle({ job, number, user: user.id, byAsker, ephemeral, responseUrl, locale, replyPrivately });
    }
    await ack();
  });
}

export function registerButtons(app: App, bot: Bot): void {
  function onCard(action: string, handle: (click: CardClick) => Promise<void> | void): void {
    onClick(app, bot, action, async (click) => {
      const { heading, id } = click.job;
      const summary = await bot.store.summaries.of(id);
      return heading && summary ? handle({ ...click, ...summary, heading }) : click.replyPrivately(goneView);
    });
  }
  const refuse = (click: Click): void =>
    click.replyPrivately((locale) => noticeView(locale, 'requesterOnly'));
  onCard(ACTIONS.sparser, (click) => showStep(bot, click));
  onCard(ACTIONS.denser, (click) => showStep(bot, click));
  onCard(ACTIONS.sources, showSources);
  onCard(ACTIONS.vote, (click) => vote(bot, click));
  onClick(app, bot, ACTIONS.retry, (click) => (click.byAsker ? retry(bot, click) : refuse(click)));
  onClick(app, bot, ACTIONS.menu, async (click) =>
    click.byAsker || (await bot.slack.people.isAdmin(click.user)) ? erase(bot, click) : refuse(click),
  );
}
