import type { Render } from '../outbox/outbox.ts';

/**
 * Sends what `render` gives, and again for as long as that has changed in the meantime. A job and its clicks all
 * rewrite one message, in any order and from any replica. Since each renders from the store and looks again after
 * sending, the last to land shows the latest state. Returns that state.
 */
export async function showLatest(
  render: Render,
  send: (render: Render) => Promise<void>,
): Promise<string | undefined> {
  let sent: string | undefined;
  const noted: Render = async () => {
    const view = await render();
    sent = JSON.stringify(view);
    return view;
  };
  do await send(noted);
  while (sent !== JSON.stringify(await render()));
  return sent;
}
