import type { App, BlockStaticSelectAction } from '@slack/bolt';
import { findLanguage, parseStep } from '../../options.ts';
import type { Preference } from '../../store/preferences.ts';
import type { Bot } from '../bot.ts';
import { ACTIONS } from '../views/actions.ts';
import { homeView } from '../views/home.ts';

const RECENT = 5;

async function publish({ outbox, people, store }: Bot, user: string): Promise<void> {
  const [locale, preference, recent, votes] = await Promise.all([
    people.locale(user),
    store.preferences.get(user),
    store.requests.recent(user, RECENT),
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
