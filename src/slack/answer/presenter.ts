import { setTimeout as sleep } from 'node:timers/promises';
import type { Job } from '../../queue/job.ts';
import { isAskedOpenly } from '../../store/request.ts';
import type { Bot } from '../bot.ts';
import { Refused } from '../outbox/errors.ts';
import type { Message } from '../views/blocks.ts';
import { placeholderView } from '../views/notices.ts';
import { editCard, homeOfCard, putCard } from './places.ts';

/** Shows a card while it is unfinished. Nothing here waits for Slack, and only the newest state is sent. */
export interface Presenter {
  showPlaceholder(): void;
  showProgress(view: Message): void;
  showAnchor(view: Message): void;
  /** Drops what is unsent and waits for what is on its way, so that the finished card comes last. */
  close(): Promise<void>;
}

interface State {
  kind: 'placeholder' | 'progress' | 'anchor';
  view: () => Message;
}

/** A cached or extractive chain is ready within this, and then costs one post and no edit. */
const PLACEHOLDER_DELAY_MS = 250;

export function createPresenter(bot: Bot, job: Job): Presenter {
  const { config, dispatcher, outbox } = bot;
  const { request } = job;
  const closing = new AbortController();
  const { signal } = closing;
  let next: State | undefined;
  let sending: Promise<void> | undefined;
  let freeEdits: (() => void) | undefined;
  let placeholderAsked = false;
  let barred = false;

  /** Posts the card's first state, which may be a newer one by the time there is a place for it. */
  async function open(first: State): Promise<void> {
    if (barred || dispatcher.backlog() > config.concurrency || !outbox.hasRoomForProgress()) return;
    freeEdits ??= outbox.reserveEdits();
    const { via, channel, options } = request.ask;
    const delay =
      first.kind === 'placeholder' && sleep(PLACEHOLDER_DELAY_MS, undefined, { signal }).catch(() => {});
    const readable = via === 'message' || options.private || bot.canRead(channel);
    const place = await homeOfCard(bot, job, signal);
    await delay;
    // Where a lost post couldn't be found again it would hang for ever, so the first must be a summary.
    if (!(await readable) && first.kind !== 'anchor') return;
    const { view } = next ?? first;
    next = undefined;
    signal.throwIfAborted();
    await putCard(bot, job, async () => place, view(), signal);
  }

  async function send(state: State): Promise<void> {
    const { card } = request.places;
    if (!card) return open(state);
    freeEdits ??= outbox.reserveEdits();
    if (state.kind !== 'anchor') return outbox.editProgress(card, state.view());
    await editCard(bot, job, card, state.view(), signal);
  }

  async function drain(): Promise<void> {
    while (next) {
      const state = next;
      next = undefined;
      try {
        await send(state);
      } catch (error) {
        if (error instanceof Refused && !request.places.card) barred = true;
        else if (!signal.aborted) job.log.warn({ error }, 'progress not shown');
      }
    }
    sending = undefined;
  }

  function show(state: State): void {
    next = state;
    sending ??= drain();
  }

  return {
    showPlaceholder() {
      // Until its source is read, a request that nobody saw being made stays unseen.
      if (placeholderAsked || !(isAskedOpenly(request.ask) || request.heading)) return;
      placeholderAsked = true;
      show({ kind: 'placeholder', view: () => placeholderView(request) });
    },
    showProgress: (view) => show({ kind: 'progress', view: () => view }),
    showAnchor: (view) => show({ kind: 'anchor', view: () => view }),
    async close() {
      next = undefined;
      closing.abort(new Error('The card is finished'));
      await sending;
      freeEdits?.();
    },
  };
}
