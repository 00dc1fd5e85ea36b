import { describe, expect, it } from 'vitest';
import { channels, plainText } from '../../src/sandbox/sandbox.ts';
import { button, open, plain, rich, SCOPES } from './harness.ts';

const channel = channels.general;

describe('posting', () => {
  it.each([
    [channels.publicWithoutBot, 'not_in_channel'],
    [channels.privateWithoutBot, 'channel_not_found'],
    [channels.peopleDm, 'channel_not_found'],
    ['C0NOWHERE', 'channel_not_found'],
  ])('in %s is refused with %s', async (channel, code) => {
    const { client } = await open();
    await expect(client.chat.postMessage({ channel, text: 'hi' })).rejects.toThrow(code);
  });

  it('needs chat:write.public only in a public channel that the bot has not joined', async () => {
    const { sandbox, client } = await open({ scopes: [...SCOPES, 'chat:write.public'] });
    await client.chat.postMessage({ channel, text: 'hi' });
    expect(sandbox.neededScopes()).toEqual(['chat:write']);

    await client.chat.postMessage({ channel: channels.publicWithoutBot, text: 'hi' });
    expect(sandbox.neededScopes()).toEqual(['chat:write', 'chat:write.public']);
  });

  it('to a user id opens the DM, whose own id an update needs', async () => {
    const { client, maya } = await open();
    const { channel, ts = '' } = await client.chat.postMessage({ channel: maya.id, text: 'hi' });

    expect(channel).toBe(maya.dmChannel);
    expect((await client.conversations.open({ users: maya.id })).channel?.id).toBe(channel);
    await expect(client.chat.update({ channel: maya.id, ts, text: 'bye' })).rejects.toThrow(
      'channel_not_found',
    );
  });

  it('shows a threaded ephemeral message only once the thread has replies', async () => {
    const { client, maya, theo } = await open();
    const thread = await theo.post('root');
    const whisper = (text: string) =>
      client.chat.postEphemeral({ channel, user: maya.id, thread_ts: thread.ts, text });

    await whisper('early');
    await theo.post('reply', { thread });
    await whisper('late');

    expect(maya.ephemerals().map(plainText)).toEqual(['late']);
  });

  it('refuses an ephemeral message where the bot is not a member, even with chat:write.public', async () => {
    const { client, maya } = await open({ scopes: [...SCOPES, 'chat:write.public'] });
    const post = (channel) => client.chat.postEphemeral({ channel, user: maya.id, text: 'hi' });
    await expect(post(channels.publicWithoutBot)).rejects.toThrow('not_in_channel');
    await expect(post(channels.privateWithoutBot)).rejects.toThrow('channel_not_found');
  });

  const section = (text: string) => ({ type: 'section', text: plain(text) });
  const twice = <T>(value: T) => [value, value];
  it.each([
    ['an empty rich_text leaf', [rich('')], 'invalid_blocks'],
    ['a section of 3,001 characters', [section('a'.repeat(3001))], 'invalid_blocks'],
    ['a button label of 76 characters', [button('a'.repeat(76))], 'invalid_blocks'],
    ['51 blocks', Array(51).fill(section('a')), 'invalid_blocks'],
    ['a repeated block_id', twice({ ...section('a'), block_id: 'a' }), 'invalid_blocks'],
    [
      'a repeated action_id',
      [{ type: 'actions', elements: twice(button('a').elements[0]) }],
      'invalid_blocks',
    ],
    ['a block that the page would not draw', [{ type: 'markdown', text: 'a' }], 'invalid_blocks'],
    ['an unknown field', [{ ...section('a'), colour: 'red' }], 'invalid_blocks'],
    ['too much in all', Array(4).fill(section('a'.repeat(3000))), 'msg_blocks_too_long'],
  ])('refuses %s, and records it', async (_, blocks, error) => {
    const { sandbox, client } = await open();
    await expect(client.chat.postMessage({ channel, text: 'hi', blocks })).rejects.toThrow(error);
    expect(sandbox.refusals).toMatchObject([{ method: 'chat.postMessage', error }]);
    expect(sandbox.messages()).toEqual([]);
  });
});

describe('changing a message', () => {
  it('refuses long text, the loss of rich text, and the messages of others', async () => {
    const { client, maya } = await open();
    const { ts = '' } = await client.chat.postMessage({ channel, text: 'hi', blocks: [rich('hi')] });
    const hers = await maya.post('mine');

    await expect(client.chat.update({ channel, ts, text: 'a'.repeat(4001) })).rejects.toThrow('msg_too_long');
    await expect(client.chat.update({ channel, ts, text: 'a', blocks: [button('a')] })).rejects.toThrow(
      'block_mismatch',
    );
    await expect(client.chat.update({ channel, ts: hers.ts, text: 'a' })).rejects.toThrow(
      'cant_update_message',
    );
    await expect(client.chat.delete({ channel, ts: hers.ts })).rejects.toThrow('cant_delete_message');
  });

  it('keeps metadata but drops blocks when an update names neither, and tells listeners', async () => {
    const { sandbox, client } = await open();
    const kinds: string[] = [];
    sandbox.onChange(({ kind }) => kinds.push(kind));
    const metadata = { event_type: 'card', event_payload: { id: '1' } };
    const { ts = '' } = await client.chat.postMessage({
      channel,
      text: 'hi',
      blocks: [button('a')],
      metadata,
    });

    await client.chat.update({ channel, ts, text: 'bye' });

    expect(sandbox.messages()).toMatchObject([{ text: 'bye', blocks: undefined, metadata }]);
    expect(kinds).toEqual(['posted', 'updated']);
  });

  it('leaves a tombstone for a deleted root until its last reply goes', async () => {
    const { sandbox, client } = await open();
    const { ts = '' } = await client.chat.postMessage({ channel, text: 'root' });
    const reply = await client.chat.postMessage({ channel, text: 'reply', thread_ts: ts });

    await client.chat.delete({ channel, ts });
    expect(sandbox.messages()).toMatchObject([{ subtype: 'tombstone' }]);
    await client.chat.delete({ channel, ts: reply.ts ?? '' });
    expect(sandbox.messages()).toEqual([]);
  });
});

describe('reading', () => {
  const texts = (page: unknown) =>
    (page as { messages: { text: string }[] }).messages.map(({ text }) => text).join('');

  it('pages history newest first, and a thread oldest first after its root', async () => {
    const { client, maya } = await open();
    const thread = await maya.post('a');
    for (const text of 'bc') await maya.post(text);
    for (const text of '123') await maya.post(text, { thread });

    const pages = [];
    for await (const page of client.paginate('conversations.history', { channel, limit: 2 }))
      pages.push(texts(page));
    for await (const page of client.paginate('conversations.replies', { channel, ts: thread.ts, limit: 2 }))
      pages.push(texts(page));

    expect(pages).toEqual(['cb', 'a', 'a12', 'a3']);
  });

  it('includes the ends of a range only when asked', async () => {
    const { client, maya } = await open();
    const [first, , last] = [await maya.post('a'), await maya.post('b'), await maya.post('c')];
    const range = { channel, oldest: first.ts, latest: last.ts };

    expect(texts(await client.conversations.history(range))).toBe('b');
    expect(texts(await client.conversations.history({ ...range, inclusive: true }))).toBe('cba');
  });

  it('gives the payload of metadata only when asked', async () => {
    const { client } = await open();
    const metadata = { event_type: 'card', event_payload: { id: '1' } };
    await client.chat.postMessage({ channel, text: 'hi', metadata });
    const read = async (include_all_metadata: boolean) =>
      (await client.conversations.history({ channel, include_all_metadata })).messages?.[0]?.metadata;

    expect([await read(false), await read(true)]).toEqual([{ event_type: 'card' }, metadata]);
  });

  it('needs membership and the scope for that kind of conversation', async () => {
    const { client } = await open({ scopes: ['channels:history'] });
    const read = (channel: string) => client.conversations.history({ channel });
    await expect(read(channels.publicWithoutBot)).rejects.toThrow('not_in_channel');
    await expect(read(channels.privateWithBot)).rejects.toMatchObject({ data: { needed: 'groups:history' } });
  });

  it('tells a locale only when asked, and who is a stranger', async () => {
    const { sandbox, client } = await open();
    const user = sandbox.as('yuki').id;
    expect((await client.users.info({ user })).user).not.toHaveProperty('locale');
    expect((await client.users.info({ user, include_locale: true })).user?.locale).toBe('ja-JP');
    expect((await client.users.info({ user: sandbox.as('omar').id })).user?.is_stranger).toBe(true);
  });
});

describe('access', () => {
  it('reports the scopes of a good token and refuses the others', async () => {
    const { sandbox, client } = await open();
    expect((await client.auth.test()).response_metadata?.scopes).toEqual(SCOPES);
    await expect(client.auth.test({ token: 'xoxb-wrong' })).rejects.toThrow('invalid_auth');
    await expect(client.auth.test({ token: sandbox.settings.SLACK_APP_TOKEN })).rejects.toThrow(
      'not_allowed_token_type',
    );
  });

  it('allows a burst of posts in a channel, then one a second', async () => {
    let time = Date.now();
    const { client } = await open({ now: () => time });
    const post = (channel: string) => client.chat.postMessage({ channel, text: 'hi' });
    for (let sent = 0; sent < 30; sent++) await post(channel);

    await expect(post(channel)).rejects.toMatchObject({ retryAfter: 1 });
    expect((await post(channels.privateWithBot)).ok).toBe(true);
    time += 1000;
    expect((await post(channel)).ok).toBe(true);
  });
});

describe('an injected fault', () => {
  it.each([
    [{ status: 429, retryAfter: 7 }, { retryAfter: 7 }, 0],
    [{ status: 500 }, { statusCode: 500 }, 0],
    [{ error: 'is_archived', delayMs: 1 }, { data: { error: 'is_archived' } }, 0],
    [{ drop: 'before' }, { code: 'slack_webapi_request_error' }, 0],
    [{ drop: 'after' }, { code: 'slack_webapi_request_error' }, 1],
  ] as const)('%o fails the call', async (fault, error, posted) => {
    const { sandbox, client } = await open();
    sandbox.injectFaults((method, { text }) =>
      method === 'chat.postMessage' && text === 'hi' ? fault : undefined,
    );

    await expect(client.chat.postMessage({ channel, text: 'hi' })).rejects.toMatchObject(error);
    expect(sandbox.messages()).toHaveLength(posted);
  });
});
