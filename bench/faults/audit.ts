import { type Actor, APP, labels, type Message, plainText, type Sandbox } from '../../src/sandbox/sandbox.ts';
import { conversations } from '../../src/sandbox/workspace/directory.ts';
import { hasButtons, isFinishedCard } from '../../test/support/cards.ts';
import { type Asked, PEOPLE, UNREADABLE } from './people.ts';

/** A click may wait this long for Slack's limit on edits. */
const CLICK_LIMIT_MS = 60_000;

const isParent = (message: Message): boolean => plainText(message).includes('asked for a summary');
const hasRetry = (message: Message): boolean => labels(message).includes('Retry');
const isAnswer = (message: Message): boolean => isFinishedCard(message) && !hasRetry(message);

function posts(slack: Sandbox, actors: Actor[]): Message[] {
  const ids = new Set([...conversations.map(({ id }) => id), ...actors.map(({ dmChannel }) => dmChannel)]);
  const roots = [...ids].flatMap((id) => slack.messages(id));
  return roots.flatMap((root) => [root, ...slack.replies(root)]).filter(({ user }) => user === APP.userId);
}

/** Presses every new Retry button on screen, on a failure or on a card that lacks steps. Returns how many. */
export async function pressRetry(slack: Sandbox, actors: Actor[], pressed: Set<string>): Promise<number> {
  const onScreen = [...posts(slack, actors), ...actors.flatMap((actor) => actor.ephemerals())];
  const failures = onScreen.filter((message) => hasRetry(message) && !pressed.has(JSON.stringify(message)));
  for (const failure of failures) {
    const owner = actors.find(
      ({ id, dmChannel }) => id === failure.visibleTo || dmChannel === failure.channel,
    );
    // In a channel, a failure doesn't say whose it is, and the others are only told that it isn't theirs.
    const pressers = owner ? [owner] : PEOPLE.map((name) => slack.as(name));
    const clicks = await Promise.allSettled(pressers.map((actor) => actor.click(failure, 'Retry')));
    if (clicks.every((click) => click.status === 'fulfilled' && click.value.acknowledged))
      pressed.add(JSON.stringify(failure));
  }
  return failures.length;
}

/** Steps a card, or opens the Sources of an answer, which has no steps. */
async function buttonsWork(slack: Sandbox, { kind, actor }: Asked, card: Message): Promise<boolean> {
  const stepOf = (message?: Message): number => Number(/Density (\d)/.exec(plainText(message))?.[1]);
  const direction = stepOf(card) > 1 ? -1 : 1;
  const seen = actor.ephemerals().length;
  // Only one of those who reacted owns the card, and the others get a copy of their own.
  const looks = (): (Message | undefined)[] => [slack.current(card), ...actor.ephemerals().slice(seen)];
  const worked = (message?: Message): boolean =>
    kind === 'question'
      ? plainText(message).includes('behind this answer')
      : stepOf(message) === stepOf(card) + direction;
  try {
    await actor.click(card, kind === 'question' ? 'Sources' : direction < 0 ? 'Sparser' : 'Denser');
    return await slack.waitFor(() => looks().some(worked), CLICK_LIMIT_MS);
  } catch {
    return false;
  }
}

const COUNTS = {
  requests: 0,
  acknowledged: 0,
  'twice where unreadable': 0,
  lost: 0,
  'answered twice': 0,
  'outlived its source': 0,
  'left unfinished': 0,
  'dead buttons': 0,
};
type Count = keyof typeof COUNTS;

export interface Audit {
  byKind: Record<string, typeof COUNTS>;
  /** What went wrong, each with what is on screen for it. */
  faults: string[];
}

/** Counts what went wrong, from what is on screen alone. */
export async function audit(slack: Sandbox, requests: Asked[]): Promise<Audit> {
  const actors = requests.map(({ actor }) => actor);
  const onScreen = posts(slack, actors).map((message) => ({ message, text: plainText(message) }));
  const byKind: Audit['byKind'] = {};
  const all = { ...COUNTS };
  const faults: string[] = [];

  function count(kind: string, name: Count): void {
    byKind[kind] ??= { ...COUNTS };
    byKind[kind][name]++;
    all[name]++;
  }
  function fault(kind: string, name: Count, which: string, messages: Message[]): void {
    count(kind, name);
    const shown = messages.map((message) => `\n  ${message.channel} ${JSON.stringify(plainText(message))}`);
    faults.push(`${kind} ${which}: ${name}${shown.join('')}`);
  }

  const excused = new Set<Message>();
  for (const [index, asked] of requests.entries()) {
    const { kind, acknowledged, isDeleted } = asked;
    const about = onScreen
      .filter(({ message, text }) => asked.owns(message, text))
      .map(({ message }) => message);
    const blame = (name: Count): void => fault(kind, name, String(index + 1), about);
    count(kind, 'requests');
    if (acknowledged) count(kind, 'acknowledged');
    if (isDeleted) {
      if (acknowledged && about.length > 0) blame('outlived its source');
      continue;
    }
    const cards = about.filter(hasButtons);
    const answers = cards.filter(isAnswer);
    if (acknowledged && answers.length === 0) blame('lost');
    if (cards.length > 1 || about.filter(isParent).length > 1) {
      const isUnreadable = about.every(({ channel }) => UNREADABLE.includes(channel));
      if (isUnreadable) count(kind, 'twice where unreadable');
      else blame('answered twice');
      // A copy that can't be found again stays as it was posted.
      for (const card of isUnreadable ? cards : []) excused.add(card);
    }
    const last = answers.at(-1);
    if (last && !(await buttonsWork(slack, asked, last))) blame('dead buttons');
  }

  for (const { message, text } of onScreen) {
    if (isParent(message) || isAnswer(message) || excused.has(message)) continue;
    const kind = requests.find((asked) => asked.owns(message, text))?.kind ?? 'unknown';
    fault(kind, 'left unfinished', message.ts, [message]);
  }
  return { byKind: { ...byKind, all }, faults };
}
