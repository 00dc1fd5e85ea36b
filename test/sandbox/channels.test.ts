import { describe, expect, it } from 'vitest';
import { channels } from '../../src/sandbox/sandbox.ts';
import { open, SCOPES } from './harness.ts';

const channel = channels.launch;
const scopes = [...SCOPES, 'channels:read', 'groups:read'];
const NOON = Date.UTC(2027, 6, 1, 12);

describe('membership', () => {
  it('is paged, and follows joins and departures in that sandbox alone', async () => {
    const [{ sandbox, client, theo }, other] = [await open({ scopes }), await open({ scopes })];
    const ana = sandbox.as('Ana Lima');
    await ana.join(channel);
    await theo.leave(channel);

    const pages = [];
    for await (const page of client.paginate('conversations.members', { channel, limit: 4 }))
      pages.push(page.members);

    expect(pages).toEqual([
      ['U0MAYA', 'U0PRIYA', 'U0YUKI', 'U0DEPLOYBOT'],
      ['U0GIL', 'U0COD', ana.id],
    ]);
    expect(sandbox.messages(channel).map(({ subtype }) => subtype)).toEqual([
      'channel_join',
      'channel_leave',
    ]);
    await expect(theo.post('hi', { channel })).rejects.toThrow('Theo is not in');
    expect((await other.client.conversations.members({ channel })).members).toContain(theo.id);
  });

  it.each(['info', 'members'])(
    'conversations.%s needs sight of the channel, and its scope',
    async (method) => {
      const { client, maya } = await open({ scopes });
      const call = (channel) => client.conversations[method]({ channel });

      expect((await call(channels.publicWithoutBot)).ok).toBe(true);
      await expect(call(channels.privateWithoutBot)).rejects.toThrow('channel_not_found');
      await expect(call(maya.dmChannel)).rejects.toMatchObject({ data: { needed: 'im:read' } });
      await expect(call(channels.groupDmWithBot)).rejects.toMatchObject({ data: { needed: 'mpim:read' } });
    },
  );

  it('tells whether a channel is private and has the bot', async () => {
    const { client } = await open({ scopes });
    const info = async (channel) => (await client.conversations.info({ channel })).channel;
    expect(await info(channels.privateForSome)).toMatchObject({
      name: 'hiring',
      is_private: true,
      is_member: true,
    });
    expect(await info(channels.publicWithoutBot)).toMatchObject({ is_private: false, is_member: false });
  });

  it("tells who is a guest, and each person's time zone", async () => {
    const { sandbox, client } = await open();
    const info = async (name) => (await client.users.info({ user: sandbox.as(name).id })).user;
    expect(await info('gil')).toMatchObject({
      is_restricted: true,
      is_ultra_restricted: true,
    });
    expect(await info('priya')).toMatchObject({
      is_restricted: false,
      tz: 'Asia/Kolkata',
    });
  });
});

describe('seeded history', () => {
  it('is in order of time, with threads, broadcasts and mentions of people who speak later', async () => {
    const { sandbox, client } = await open({ now: () => NOON });
    const replies = [
      { by: 'Bo', at: NOON - 3000, text: 'first' },
      { by: 'maya', at: NOON - 1000, text: 'second', broadcast: true },
    ];
    const [, root] = sandbox.seed(channel, [
      { by: 'Cy', at: NOON - 2000, joins: true },
      { by: 'Ana', at: NOON - 4000, text: '@bo look', replies },
    ]);
    const bo = sandbox.as('Bo').id;

    expect((await client.conversations.history({ channel })).messages).toMatchObject([
      { subtype: 'thread_broadcast', thread_ts: root.ts, root: { ts: root.ts } },
      { subtype: 'channel_join' },
      {
        text: `<@${bo}> look`,
        reply_count: 2,
        reply_users: [bo, 'U0MAYA'],
        latest_reply: '1814443199.000000',
      },
    ]);
    expect((await client.conversations.replies({ channel, ts: root.ts })).messages).toHaveLength(3);
  });

  it('keeps thousands of messages of the same moment apart, and refuses the future', async () => {
    const { sandbox } = await open({ now: () => NOON });
    const seeds = Array.from({ length: 5000 }, (_, n) => ({
      by: `P${n % 50}`,
      at: NOON - 9000 + (n >> 4),
      text: `${n}`,
    }));

    sandbox.seed(channel, seeds);

    expect(sandbox.messages(channel).map(({ text }) => text)).toEqual(seeds.map(({ text }) => text));
    expect(() => sandbox.seed(channel, [{ by: 'P0', at: NOON + 1 }])).toThrow('not a time in the past');
  });
});
