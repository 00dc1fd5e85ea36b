import { setTimeout as sleep } from 'node:timers/promises';
import type { Run } from '../../queue/run.ts';
import { isAskedOpenly } from '../../store/job.ts';
import { Refused } from '../outbox/errors.ts';
import type { Render } from '../outbox/outbox.ts';
import type { Slack } from '../slack.ts';
import type { View } from '../views/blocks.ts';
import { placeholderView } from '../views/notices.ts';
import { findDestination, putCard } from './card.ts';

/** Shows a card while it is unfinished. Nothing here waits for Slack, and only the newest state is sent. */
export interface Presenter {
  showPlaceholder(): void;
  /** Shown only if Slack's limit on edits has room to spare. */
  showProgress(view: View): void;
  /** Shows the summary as it is stored, if that changes the card. */
  showSummary(): void;
  /** Drops what is unsent and waits for what is on its way, so that the finished card comes last. */
  close(): Promise<void>;
}

interface State {
  kind: 'placeholder' | 'progress' | 'summary';
  render: Render;
}

/** A cached or extractive chain is ready within this, and then costs one post and no edit. */
const PLACEHOLDER_DELAY_MS = 250;

/** While `isBusy`, only finished cards are posted, since each edit would hold up someone's result. */
export function createPresenter(
  slack: Slack,
  outer: Run,
  renderSummary: Render,
  isBusy: () => boolean,
): Presenter {
  const { outbox } = slack;
  const { job } = outer;
  const closing = new AbortController();
  const run = { ...outer, signal: closing.signal };
  let next: State | undefined;
  let sending: Promise<void> | undefined;
  let freeEdits: (() => void) | undefined;
  /** The JSON of the last summary or placeholder that was sent. */
  let shown: string | undefined;
  let placeholderAsked = false;
  let cannotPost = false;

  /** Posts the card's first state, which may be a newer one by the time there is a place for it. */
  async function postFirst(first: State): Promise<void> {
    if (cannotPost || isBusy() || !outbox.hasRoomForProgress()) return;
    freeEdits ??= outbox.reserveEdits();
    const { via, channel, options } = job.ask;
    const delay =
      first.kind === 'placeholder' &&
      sleep(PLACEHOLDER_DELAY_MS, undefined, { signal: run.signal }).catch(() => {});
    const readable = via === 'message' || options.private || slack.canRead(channel);
    const destination = await findDestination(slack, run);
    await delay;
    // Where the bot can't read, a post that Slack doesn't confirm can't be found again to be edited. It would
    // stay as it is for ever, which is bearable for a summary but not for a placeholder.
    if (!(await readable) && first.kind !== 'summary') return;
    const { render } = next ?? first;
    next = undefined;
    run.signal.throwIfAborted();
    shown = await putCard(slack, run, async () => destination, render);
  }

  async function send(state: State): Promise<void> {
    const { card } = job.places;
    if (!card) return postFirst(state);
    freeEdits ??= outbox.reserveEdits();
    const view = await state.render();
    if (!view || JSON.stringify(view) === shown) return;
    if (state.kind !== 'summary') return outbox.editProgress(card, view);
    shown = await putCard(slack, run, async () => card, state.render);
  }

  async function drain(): Promise<void> {
    while (next) {
      const state = next;
      next = undefined;
      try {
        await send(state);
      } catch (error) {
        if (error instanceof Refused && !job.places.card) cannotPost = true;
        else if (!run.signal.aborted) run.log.warn({ error }, 'progress not shown');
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
      // A command or a shortcut posts nothing until its source is read, so that a failure can stay private.
      if (placeholderAsked || !(isAskedOpenly(job.ask) || job.heading)) return;
      placeholderAsked = true;
      show({ kind: 'placeholder', render: async () => placeholderView(job) });
    },
    showProgress: (view) => show({ kind: 'progress', render: async () => view }),
    showSummary: () => show({ kind: 'summary', render: renderSummary }),
    async close() {
      next = undefined;
      closing.abort(new Error('The card is finished'));
      await sending;
      freeEdits?.();
    },
  };
}
