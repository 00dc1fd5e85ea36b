import { APP, labels, type Message, plainText, type Sandbox } from '../../src/sandbox/sandbox.ts';
import { conversations } from '../../src/sandbox/workspace/directory.ts';
import { type Asked, PEOPLE, UNREADABLE } from './people.ts';

const isCard = (message: Message): boolean => /Density \d of \d/.test(plainText(message));
const isParent = (message: Message): boolean => plainText(message).includes('asked for a summary');
const hasButtons = (message: Message): boolean => labels(message).includes('Sources');

function posts(slack: Sandbox): Message[] {
  const roots = conversations.flatMap(({ id }) => slack.messages(id));
  return roots.flatMap((root) => [root, ...slack.replies(root)]).filter(({ user }) => user === APP.userId);
}

/** Presses every Retry button on screen, as its requester would. Returns how many there were. */
export async function pressRetry(slack: Sandbox, pressed: Set<string>): Promise<number> {
  const onScreen = [...posts(slack), ...PEOPLE.flatMap((person) => slack.as(person).ephemerals())];
  const failures = onScreen.filter(
    (message) => labels(message).includes('Retry') && !pressed.has(JSON.stringify(message)),
  );
  for (const failure of failures) {
    pressed.add(JSON.stringify(failure));
    // A failure doesn't say whose it is, and the others are only told that it isn't theirs.
    await Promise.allSettled(PEOPLE.map((person) => slack.as(person).click(failure, 'Retry')));
  }
  return failures.length;
}

async function buttonsWork(slack: Sandbox, { person }: Asked, card: Message): Promise<boolean> {
  const stepOf = (message?: Message): number => Number(/Density (\d)/.exec(plainText(message))?.[1]);
  const direction = stepOf(card) > 1 ? -1 : 1;
  try {
    await slack.as(person).click(card, direction < 0 ? 'Sparser' : 'Denser');
    return await slack.waitFor(() => stepOf(slack.current(card)) === stepOf(card) + direction, 10_000);
  } catch {
    return false;
  }
}

/** Counts what went wrong, from what is on screen alone. */
export async function audit(
  slack: Sandbox,
  requests: Asked[],
): Promise<{ faults: Record<string, number>; facts: Record<string, number> }> {
  const all = posts(slack).map((message) => ({ message, text: plainText(message) }));
  const faults = { lost: 0, 'answered twice': 0, 'placeholders left': 0, 'dead buttons': 0 };
  const facts = { acknowledged: 0, 'twice where unreadable': 0 };

  for (const asked of requests) {
    const about = all.filter(({ text }) => text.includes(asked.title)).map(({ message }) => message);
    const cards = about.filter(isCard);
    const finished = cards.filter(hasButtons);
    if (await asked.acknowledged) {
      facts.acknowledged++;
      if (finished.length === 0) faults.lost++;
    }
    if (cards.length > 1 || about.filter(isParent).length > 1) {
      if (UNREADABLE.includes(asked.channel)) facts['twice where unreadable']++;
      else faults['answered twice']++;
    }
    for (const card of finished) if (!(await buttonsWork(slack, asked, card))) faults['dead buttons']++;
  }

  // Where it can't be found again, a step 3 that was posted twice stays without buttons: counted above.
  const isAnswer = (message: Message): boolean =>
    hasButtons(message) || (UNREADABLE.includes(message.channel) && /Density 3 of/.test(plainText(message)));
  faults['placeholders left'] = all.filter(({ message }) => !isParent(message) && !isAnswer(message)).length;
  return { faults, facts };
}
