import { expect, test } from 'vitest';
import { channels } from '../../src/sandbox/sandbox.ts';
import { ferry } from '../support/ferry.ts';
import { openWorkspace } from './harness.ts';

test('a failure that took real work counts towards the hourly limit, and a dead link does not', async () => {
  const app = await openWorkspace({ settings: { COD_USER_LIMIT: '1' } });
  await app.maya.dm(`http://${app.site.host}/gone`);
  await app.idle();
  await app.maya.dm('', { files: [{ name: 'book.txt', content: 'word '.repeat(301_000) }] });
  await app.idle();
  await app.maya.dm(ferry());
  await app.idle();
  const failures = (await app.rows()).map(({ failure }) => JSON.parse(failure)?.code);
  expect(failures).toEqual(['link_not_found', 'too_long', 'user_limit']);
});

test.each(['thread', 'paste'])('a %s with a crowd in it names them without asking for each', async (kind) => {
  const app = await openWorkspace();
  const lookUps = [];
  app.slack.injectFaults((method) => void (method === 'users.info' && lookUps.push(method)));
  const names = Array.from({ length: 400 }, (_, at) => `Sailor${at}`);
  const replies = names.map((by, at) => ({ by, at: Date.now() - 1000 + at, text: 'I will come along.' }));
  const [root] = app.slack.seed(channels.launch, [
    { by: 'theo', at: Date.now() - 2000, text: ferry(), replies },
  ]);

  if (kind === 'thread') await app.maya.post('@cod thread', { channel: channels.launch, thread: root });
  else await app.maya.dm(`${ferry()} ${names.map((name) => `@${name.toLowerCase()}`).join(' ')}`);
  await app.idle();
  expect(app.model.requests[0].prompt).toContain('Sailor399');
  expect(lookUps.length).toBeLessThan(5);
});
