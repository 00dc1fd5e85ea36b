import type { App, BlockStaticSelectAction } from '@slack/bolt';
import { findLanguage, parseStep } from '../../options.ts';
import type { Preference } from '../../store/preferences.ts';
import type { Store } from '../../store/store.ts';
import type { Bot } from '../bot.ts';
import { ACTIONS } from '../views/actions.ts';
import { type Home, homeView } from '../views/home.ts';

const RECENT = 5;

async function recentSummaries({ jobs, summaries }: Store, user: string): Promise<Home['recent']> {
  const recent = (await jobs.recent(user, ['summary'], RECENT)).map(async ({ id, heading }) => {
    const chain = (await summaries.of(id))?.chain;
    return heading && chain ? [{ heading, chain }] : [];
  });
  return (await Promise.all(recent)).flat();
}

async function publish({ slack: { outbox, people }, store }: Bot, user: string): Promise<void> {
  const [locale, preference, recent, votes] = await Promise.all([
    people.locale(user),
    store.preferences.get(user),
    recentSummaries(store, user),
    store.votes.all(),
  ]);
  await outbox.call('views.publish', {
    user_id: user,
    view: homeView({ locale, preference, recent, votes }),
  });
}

export function registerHome(app: App, bot: Bot): void {
  app.event('app_home_opened', async ({ event }) => {
    if (event.tab === 'home') bot.later(publish(bot, event.user));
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
