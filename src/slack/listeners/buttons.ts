import type { App } from '@slack/bolt';
import { type Chain, type Step, stepAt } from '../../density/chain.ts';
import type { Heading } from '../../store/request.ts';
import type { Bot } from '../bot.ts';
import { ACTIONS } from '../views/actions.ts';
import { cardView } from '../views/card.ts';
import { noticeView } from '../views/notices.ts';
import { sourcesView } from '../views/sources.ts';
import { type Click, gone, onClick } from './click.ts';
import type { Reply } from './intake.ts';

type StepClick = Click & { heading: Heading; chain: Chain; step: Step };

async function showStep({ store }: Bot, click: StepClick): Promise<void> {
  const { request, heading, chain, step, byRequester } = click;
  const card: Reply = (locale) => cardView({ request, heading, chain, step, locale, copy: !byRequester });
  // Only the requester may change what everyone is reading.
  if (!byRequester) return click.ephemeral ? click.replace(card) : click.tell(card);
  const at = Math.max(Date.now(), request.clickedAt + 1);
  await store.requests.noteClick(request.id, at);
  click.replace(card, async () => (await store.requests.get(request.id))?.clickedAt !== at);
}

function showSources({ heading, step, byRequester, tell }: StepClick): void {
  const allowed = byRequester || !heading.restricted;
  tell((locale) => (allowed ? sourcesView(step, locale) : noticeView(locale, 'sourcesRestricted')));
}

async function vote({ store }: Bot, { chain, step: { step }, user, tell }: StepClick): Promise<void> {
  await store.votes.cast(chain, user, step);
  tell((locale) => noticeView(locale, 'voted', { step }));
}

async function erase(bot: Bot, { request, responseUrl }: Click): Promise<void> {
  await bot.store.requests.erase(request.id);
  // The URL removes the card at once, even one that the bot didn't post itself. The queue sees to the rest.
  const removed = bot.outbox.respond(responseUrl, { delete_original: true });
  bot.later(removed.finally(() => bot.dispatcher.submit(request.id)));
}

async function retry({ store, dispatcher }: Bot, click: Click): Promise<void> {
  const { request, number, responseUrl } = click;
  if (await store.requests.reopen(request.id, number, responseUrl)) {
    dispatcher.submit(request.id);
    if (click.ephemeral) click.replace((locale) => noticeView(locale, 'retrying'));
  } else if (request.failure && !request.input) click.tell(gone);
}

export function registerButtons(app: App, bot: Bot): void {
  function onStep(action: string, handle: (click: StepClick) => Promise<void> | void): void {
    onClick(app, bot, action, (click) => {
      const { heading, chain } = click.request;
      const step = chain && stepAt(chain, click.number);
      return heading && chain && step ? handle({ ...click, heading, chain, step }) : click.tell(gone);
    });
  }
  function onRequester(action: string, handle: (bot: Bot, click: Click) => Promise<void>): void {
    onClick(app, bot, action, (click) =>
      click.byRequester ? handle(bot, click) : click.tell((locale) => noticeView(locale, 'requesterOnly')),
    );
  }
  onStep(ACTIONS.sparser, (click) => showStep(bot, click));
  onStep(ACTIONS.denser, (click) => showStep(bot, click));
  onStep(ACTIONS.sources, showSources);
  onStep(ACTIONS.vote, (click) => vote(bot, click));
  onRequester(ACTIONS.menu, erase);
  onRequester(ACTIONS.retry, retry);
}
