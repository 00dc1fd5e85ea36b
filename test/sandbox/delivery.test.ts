import type { AddressInfo } from 'node:net';
import { App, LogLevel } from '@slack/bolt';
import { describe, expect, it, onTestFinished } from 'vitest';
import { channels, plainText } from '../../src/sandbox/sandbox.ts';
import { button, connectBolt, open, plain, SCOPES } from './harness.ts';

describe('Socket Mode', () => {
  it('shows the acknowledgement of a command only to the person who ran it', async () => {
    const { sandbox, maya, theo } = await open();
    (await connectBolt(sandbox)).command('/cod', ({ ack, command }) => ack(`Got ${command.text}`));

    const delivery = await maya.command('a < b @theo');

    expect(delivery).toMatchObject({ acknowledged: true, payload: { text: 'a &lt; b <@U0THEO|theo>' } });
    expect(maya.ephemerals().map(plainText)).toEqual(['Got a < b @Theo']);
    expect([...theo.ephemerals(), ...sandbox.messages()]).toEqual([]);
  });

  it('fails a command that nobody acknowledges, and never sends it again', async () => {
    const { sandbox, maya } = await open({ ackTimeoutMs: 20, retryDelaysMs: [0] });
    (await connectBolt(sandbox)).command('/cod', async () => {});

    expect(await (await maya.command('hello')).eventually).toBe(false);
    expect(plainText(maya.ephemerals()[0])).toBe('/cod failed because the app did not respond.');
  });

  it('retries an event until an app is there to acknowledge it', async () => {
    const { sandbox, maya } = await open({ retryDelaysMs: Array(500).fill(20) });
    const { deliveries } = await maya.post('@cod hello');
    const retries: unknown[] = [];
    await connectBolt(sandbox, (app) =>
      app.event('app_mention', async ({ context }) => void retries.push(context.retryNum)),
    );

    expect(deliveries[0]?.acknowledged).toBe(false);
    expect(await deliveries[0]?.eventually).toBe(true);
    await expect.poll(() => retries[0]).toBeGreaterThan(0);
  });

  it('gives each payload to one of several sockets', async () => {
    const { sandbox, maya } = await open();
    for (const name of ['a', 'b']) (await connectBolt(sandbox)).command('/cod', ({ ack }) => ack(name));

    for (const text of '1234') await maya.command(text);

    expect(maya.ephemerals().map(plainText).sort()).toEqual(['a', 'a', 'b', 'b']);
  });

  it('redelivers the same event as a retry', async () => {
    const { sandbox, maya } = await open();
    (await connectBolt(sandbox)).event('app_mention', async ({ say, body, context }) => {
      await say(`${body.event_id} ${context.retryNum}`);
    });
    const [first] = (await maya.post('@cod hello')).deliveries;

    await sandbox.redeliver(first as never);

    await sandbox.waitFor(() => sandbox.messages().length === 3);
    const id = first?.payload.event_id;
    expect(sandbox.messages().slice(1).map(plainText).sort()).toEqual([`${id} 0`, `${id} 1`]);
  });
});

describe('HTTP', () => {
  async function listen(signingSecret?: string) {
    const opened = await open({ retryDelaysMs: [] });
    const { sandbox } = opened;
    const app = new App({
      token: sandbox.settings.SLACK_BOT_TOKEN,
      signingSecret: signingSecret ?? sandbox.signingSecret,
      clientOptions: { slackApiUrl: sandbox.settings.SLACK_API_URL },
      logLevel: LogLevel.ERROR,
      tokenVerificationEnabled: false,
    });
    const server = await app.start({ port: 0, host: '127.0.0.1' });
    onTestFinished(async () => void (await app.stop()));
    sandbox.deliverTo(`http://127.0.0.1:${(server.address() as AddressInfo).port}/slack/events`);
    return { ...opened, app };
  }

  it('signs commands, clicks and events so that Bolt accepts them', async () => {
    const { sandbox, app, maya } = await listen();
    app.command('/cod', ({ ack }) => ack({ text: 'Pick', blocks: [button('日本語')] }));
    app.action('press', ({ ack }) => ack());

    await maya.command('hello');
    const menu = await sandbox.waitFor(() => maya.ephemerals()[0]);

    expect((await maya.click(menu, '日本語')).acknowledged).toBe(true);
    expect((await maya.post('@cod hello')).deliveries).toMatchObject([{ acknowledged: true }]);
  });

  it('reports a refused delivery as unacknowledged', async () => {
    const { maya } = await listen('another secret');
    expect((await maya.command('hello')).acknowledged).toBe(false);
  });
});

describe('payloads', () => {
  const events = ({ deliveries }: { deliveries: { payload: Record<string, unknown> }[] }) =>
    deliveries.map(({ payload }) => payload.event);

  it('sends nothing for a plain message, or for a mention where the bot is not a member', async () => {
    const { maya } = await open();
    expect(events(await maya.post('hello'))).toEqual([]);
    expect(events(await maya.post('@cod hello', { channel: channels.publicWithoutBot }))).toEqual([]);
  });

  it('sends a mention in a DM twice, and an edited mention again', async () => {
    const { maya } = await open();
    expect(events(await maya.dm('@cod hi'))).toMatchObject([{ channel_type: 'im' }, { type: 'app_mention' }]);

    const mention = await maya.post('@cod hi');
    expect(events(await maya.edit(mention, '@cod bye'))).toMatchObject([
      { type: 'app_mention', ts: mention.ts, text: '<@U0COD> bye', edited: { user: maya.id } },
    ]);
  });

  it('marks outsiders and other bots, and stubs files in a shared channel', async () => {
    const { sandbox } = await open();
    const omar = sandbox.as('omar');
    const shared = await omar.post('@cod', {
      channel: channels.shared,
      files: [{ name: 'a.txt', content: 'a' }],
    });

    expect(events(shared)).toMatchObject([
      { user_team: 'T0PARTNER', files: [{ file_access: 'check_file_info' }] },
    ]);
    expect(events(await sandbox.as('deploybot').post('@cod hi'))).toMatchObject([{ bot_id: 'B0DEPLOY' }]);
    await expect(omar.command('hi', { channel: channels.shared })).rejects.toThrow(/doesn't have/);
  });

  it("tells a person's post through an app from a workflow's, and passes any fields on", async () => {
    const { sandbox, maya } = await open();
    const attachments = [{ blocks: [{ type: 'table', rows: [[{ type: 'raw_text', text: 'Fee' }]] }] }];

    const [hers] = events(await maya.post('@cod', { throughApp: true, fields: { attachments } }));
    const [workflows] = events(await sandbox.postAsApp({ text: '<@U0COD>' }));

    expect(hers).toMatchObject({ user: maya.id, bot_id: 'B0OTHERAPP', attachments });
    expect(workflows).toMatchObject({ bot_id: 'B0WEBHOOK' });
    expect(workflows).not.toHaveProperty('user');
  });

  it('puts a forwarded message in attachments alone', async () => {
    const { maya, theo } = await open();
    const forward = await theo.post('The launch moves to May.');
    expect(events(await maya.dm('', { forward }))).toMatchObject([
      { text: '', attachments: [{ is_share: true, author_name: 'Theo', text: 'The launch moves to May.' }] },
    ]);
  });

  it('leaves the message out of an ephemeral click, and the response_url out of a Home click', async () => {
    const { sandbox, client, maya } = await open();
    const options = [{ text: plain('Two'), value: '2' }];
    const blocks = [{ type: 'actions', elements: [{ type: 'static_select', action_id: 'step', options }] }];
    await client.chat.postEphemeral({ channel: channels.general, user: maya.id, text: 'Pick', blocks });
    await client.views.publish({ user_id: maya.id, view: { type: 'home', blocks } });

    const ephemeral = (await maya.click(await sandbox.waitFor(() => maya.ephemerals()[0]), 'Two')).payload;
    const home = (await maya.click(await sandbox.waitFor(maya.home), 'Two')).payload;

    expect(ephemeral).toMatchObject({
      container: { is_ephemeral: true },
      actions: [{ selected_option: options[0] }],
    });
    expect(ephemeral).not.toHaveProperty('message');
    expect(home).toMatchObject({ container: { type: 'view' }, view: { type: 'home' } });
    expect(home).not.toHaveProperty('response_url');
  });
});

describe('reactions and deletions', () => {
  const subscribed = {
    scopes: [...SCOPES, 'reactions:read'],
    events: ['reaction_added', 'message.channels'],
  };
  const eventsIn = (deliveries) => deliveries.map(({ payload }) => payload.event);

  it('tells of a reaction without its thread, and shows it on the message until it is taken back', async () => {
    const { sandbox, client, maya, theo } = await open(subscribed);
    await connectBolt(sandbox);
    const reply = await theo.post('reply', { thread: await theo.post('root') });
    const { channel, ts } = reply;
    const read = async () => (await client.conversations.replies({ channel, ts })).messages;

    const [event] = eventsIn(await maya.react(reply));
    expect(event).toMatchObject({
      type: 'reaction_added',
      user: maya.id,
      item_user: theo.id,
      reaction: 'fish',
    });
    expect(event.item).toEqual({ type: 'message', channel, ts });
    await theo.react(reply);
    expect(await read()).toMatchObject([
      { ts, thread_ts: reply.thread_ts, reactions: [{ name: 'fish', users: [maya.id, theo.id], count: 2 }] },
    ]);
    expect([await maya.react(reply), await theo.react(reply)]).toEqual([[], []]);
    expect((await read())?.[0]?.reactions).toBeUndefined();
  });

  it.each([
    ['scope', { events: subscribed.events }, channels.general],
    ['subscription', { scopes: subscribed.scopes }, channels.general],
    ['membership', subscribed, channels.publicWithoutBot],
  ])('tells of no reaction without the %s', async (_, options, channel) => {
    const { maya } = await open(options);
    expect(await maya.react(await maya.post('hello', { channel }))).toEqual([]);
  });

  it('tells of a deletion, as an edit if replies keep a tombstone, and lets only the author delete', async () => {
    const { sandbox, maya, theo } = await open(subscribed);
    await connectBolt(sandbox);
    const root = await maya.post('root');
    const reply = await theo.post('reply', { thread: root });

    await expect(theo.delete(root)).rejects.toThrow('no such message');
    expect(eventsIn(await maya.delete(root))).toMatchObject([
      { subtype: 'message_changed', message: { ts: root.ts, subtype: 'tombstone' } },
    ]);
    expect(eventsIn(await theo.delete(reply))).toMatchObject([
      { subtype: 'message_deleted', deleted_ts: reply.ts, previous_message: { text: 'reply' } },
    ]);
    expect(sandbox.messages()).toEqual([]);
  });
});
