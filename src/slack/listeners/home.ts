import type { App, BlockButtonAction, BlockStaticSelectAction } from '@slack/bolt';
import { dayOf } from '../../model/budget.ts';
import { findLanguage, parseStep } from '../../options.ts';
import type { Preference } from '../../store/preferences.ts';
import type { Store } from '../../store/store.ts';
import type { Watch } from '../../store/watches.ts';
import type { Bot } from '../bot.ts';
import { checkMember } from '../reading/history.ts';
import type { Slack } from '../slack.ts';
import { ACTIONS } from '../views/actions.ts';
import { homeView } from '../views/home.ts';
import { noticeView } from '../views/notices.ts';
import { USAGE_DAYS } from '../views/usage.ts';

const RECENT = 5;
const MOST_WATCHES = 50;
const MEMBERSHIP_WAIT_MS = 2000;

/** A private channel's name is not everyone's to see. */
async function watchesSeenBy({ outbox }: Slack, { watches }: Store, user: string): Promise<Watch[]> {
  const seen = (await watches.all()).slice(0, MOST_WATCHES).map((watch) =>
    checkMember(outbox, watch.channel, user, AbortSignal.timeout(MEMBERSHIP_WAIT_MS)).then(
      () => [watch],
      () => [],
    ),
  );
  return (await Promise.all(seen)).flat();
}

async function publish({ slack, store, config }: Bot, user: string): Promise<void> {
  const firstDay = dayOf(Date.now() - (USAGE_DAYS - 1) * 86_400_000);
  const [locale, preference, recent, votes, digests, watches, usage] = await Promise.all([
    slack.people.locale(user),
    store.preferences.get(user),
    store.jobs.recent(user, ['summary'], RECENT).then(store.summaries.withChains),
    store.votes.tally(),
    store.digests.of(user),
    watchesSeenBy(slack, store, user),
    slack.people.isAdmin(user).then((isAdmin) => (isAdmin ? store.spending.since(firstDay) : undefined)),
  ]);
  const view = homeView({
    locale,
    preference,
    recent,
    votes,
    digests,
    watches,
    usage,
    reaction: config.reaction,
  });
  await slack.outbox.call('views.publish', { user_id: user, view });
}

export function registerHome(app: App, bot: Bot): void {
  app.event('app_home_opened', async ({ event }) => {
    if (event.tab === 'home') bot.later(publish(bot, event.user));
  });

  // On the Home tab, or on a digest, which has a response URL.
  app.action<BlockButtonAction>(ACTIONS.stopDigest, async ({ body: { user, response_url }, action, ack }) => {
    const { store, slack, later } = bot;
    const count = await store.digests.remove(user.id, action.value ?? '');
    await ack();
    if (!response_url) return later(publish(bot, user.id));
    const view = noticeView(await slack.people.locale(user.id), count > 0 ? 'digestsStopped' : 'noDigests', {
      count,
    });
    later(
      slack.outbox.respond(response_url, { ...view, response_type: 'ephemeral', replace_original: false }),
    );
  });

  function onChoice(action: string, toChanges: (value: string) => Partial<Preference>): void {
    app.action<BlockStaticSelectAction>(action, async ({ body, action: { selected_option }, ack }) => {
      await bot.store.preferences.set(body.user.id, toChanges(selected_option.value));
      await ack();
      bot.later(publish(bot, body.user.id));
    });
  }
  onChoice(ACTIONS.defaultStep, (value) => ({ step: parseStep(value) }));
  onChoice(ACTIONS.defaultLanguage, (value) => ({ language: findLanguage(value) ?? null }));
}
