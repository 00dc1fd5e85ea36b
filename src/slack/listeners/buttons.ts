import { setTimeout as sleep } from 'node:timers/promises';
import type { App } from '@slack/bolt';
import { type Chain, stepAt } from '../../density/chain.ts';
import type { Locale } from '../../phrases/phrase.ts';
import type { Heading } from '../../store/job.ts';
import type { Summaries, Summary } from '../../store/summaries.ts';
import { renderJob } from '../answer/answer.ts';
import type { Bot } from '../bot.ts';
import { showLatest } from '../delivery/latest.ts';
import { ACTIONS } from '../views/actions.ts';
import type { Message } from '../views/blocks.ts';
import { cardView } from '../views/card.ts';
import { noticeView } from '../views/notices.ts';
import { sourcesView } from '../views/sources.ts';
import { type Click, gone, onClick } from './click.ts';

type CardClick = Click & Summary & { heading: Heading };

const POLL_MS = 200;
/** A response URL lasts for half an hour. */
const LONGEST_WAIT_MS = 25 * 60_000;

/** The chain once it has a step, or never will. Nothing if it is deleted meanwhile. */
async function chainWith(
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

/** Only the asker may change what everyone is reading. Anyone else gets a copy, which can't be edited later. */
async function showStep({ store, slack: { outbox }, later }: Bot, click: CardClick): Promise<void> {
  const { job, heading, number, responseUrl } = click;
  if (click.byAsker) {
    await store.jobs.noteClick(job.id, number);
    later(showLatest(renderJob(store, job.id), (render) => outbox.replace(responseUrl, render)));
    return;
  }
  async function copy(locale: Locale): Promise<Message> {
    const chain = await chainWith(store.summaries, click);
    return (chain && cardView({ job, heading, chain, locale, copyOf: number })) ?? gone(locale);
  }
  if (click.ephemeral) later(outbox.replace(responseUrl, () => click.locale().then(copy)));
  else click.tell(copy);
}

function showSources({ job, heading, chain, number, byAsker, tell }: CardClick): void {
  const step = stepAt(chain, number);
  if (!step) tell(gone);
  else if (byAsker || !heading.restricted)
    tell((locale) => sourcesView(step, heading, locale, job.kind === 'question'));
  else tell((locale) => noticeView(locale, 'sourcesRestricted'));
}

async function vote({ store }: Bot, { chainId, chain, number, user, tell }: CardClick): Promise<void> {
  const step = stepAt(chain, number)?.step;
  if (!step) return tell(gone);
  await store.votes.cast(chainId, user, step);
  tell((locale) => noticeView(locale, 'voted', { step }));
}

async function erase({ store, slack, dispatcher, later }: Bot, { job, responseUrl }: Click): Promise<void> {
  await store.jobs.erase(job);
  // The URL removes the card at once, even one that the bot didn't post itself. The queue sees to the rest.
  later(
    slack.outbox.respond(responseUrl, { delete_original: true }).finally(() => dispatcher.submit(job.id)),
  );
}

async function retry({ store, slack: { outbox }, dispatcher, later }: Bot, click: Click): Promise<void> {
  const { job, number, responseUrl, ephemeral } = click;
  if (!(await store.jobs.reopen(job.id, number, responseUrl))) {
    if (job.failure && !job.input) click.tell(gone);
    return;
  }
  dispatcher.submit(job.id);
  if (ephemeral) later(outbox.replace(responseUrl, async () => noticeView(job.locale, 'retrying')));
  // A card that came through a response URL can't be edited, so its successor replaces it. One whose post is
  // unconfirmed will be found and edited.
  else if (!(job.places.card ?? job.places.unsure))
    later(outbox.respond(responseUrl, { delete_original: true }));
  else later(showLatest(renderJob(store, job.id), (render) => outbox.replace(responseUrl, render)));
}

export function registerButtons(app: App, bot: Bot): void {
  function onCard(action: string, handle: (click: CardClick) => Promise<void> | void): void {
    onClick(app, bot, action, async (click) => {
      const { heading, id } = click.job;
      const summary = await bot.store.summaries.of(id);
      return heading && summary ? handle({ ...click, ...summary, heading }) : click.tell(gone);
    });
  }
  const refuse = (click: Click): void => click.tell((locale) => noticeView(locale, 'requesterOnly'));
  onCard(ACTIONS.sparser, (click) => showStep(bot, click));
  onCard(ACTIONS.denser, (click) => showStep(bot, click));
  onCard(ACTIONS.sources, showSources);
  onCard(ACTIONS.vote, (click) => vote(bot, click));
  onClick(app, bot, ACTIONS.retry, (click) => (click.byAsker ? retry(bot, click) : refuse(click)));
  onClick(app, bot, ACTIONS.menu, async (click) =>
    click.byAsker || (await bot.slack.people.isAdmin(click.user)) ? erase(bot, click) : refuse(click),
  );
}
