import type { Action, Problem } from '../page/actions.ts';
import type { Snapshot } from '../page/page.ts';
import { el } from './dom.ts';
import { viewer } from './people.ts';
import { words } from './words.ts';

const RETRY_MS = 1000;
const NOTICE_MS = 6000;

/** Calls `show` with each new snapshot, or with nothing while the sandbox can't be reached. */
export async function watch(show: (snapshot?: Snapshot) => void): Promise<never> {
  let version = '';
  for (;;) {
    const snapshot: Snapshot | undefined = await fetch(`/snapshot?user=${viewer.id}&after=${version}`)
      .then((response) => response.json())
      .catch(() => undefined);
    if (snapshot?.version !== version) show(snapshot);
    version = snapshot?.version ?? '';
    if (!snapshot) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/** Whether the action went through. If it didn't, the viewer has been told why. */
export async function act(action: Action): Promise<boolean> {
  const problem = await send(action).catch(() => 'unreachable' as const);
  document.querySelector('.notice')?.remove();
  if (!problem) return true;
  const notice = document.body.appendChild(el('div.notice', { role: 'alert' }, words[problem]));
  setTimeout(() => notice.remove(), NOTICE_MS);
  return false;
}

async function send(action: Action): Promise<Problem | 'tooLarge' | undefined> {
  const response = await fetch(`/action?user=${viewer.id}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(action),
  });
  return response.status === 413 ? 'tooLarge' : (await response.json()).problem;
}
