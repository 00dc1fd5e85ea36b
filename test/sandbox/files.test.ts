import { expect, it } from 'vitest';
import { channels } from '../../src/sandbox/sandbox.ts';
import { open } from './harness.ts';

async function share(upload, options = {}, sandboxOptions = {}) {
  const opened = await open(sandboxOptions);
  const { client, maya } = opened;
  const message = await maya.post('', { files: [upload], ...options });
  const [file] = message.files;
  return {
    ...opened,
    message,
    file,
    info: async () => (await client.files.info({ file: file.id })).file,
    download: async (url) => {
      const response = await fetch(url, { headers: { authorization: `Bearer ${client.token}` } });
      return `${response.status} ${await response.text()}`;
    },
  };
}

const notes = { name: 'メモ.txt', content: 'the notes' };

it.each([
  [['files:read'], /^200 the notes$/],
  [[], /^200 .*Sign in/],
])('answers a download with 200 when the scopes are %j', async (scopes, expected) => {
  const { file, download } = await share(notes, {}, { scopes });
  expect(await download(file.url_private_download)).toMatch(expected);
});

it('serves huddle notes as a canvas whose size is not its length', async () => {
  const { sandbox, info, download } = await share({ kind: 'huddleNotes', name: 'Notes', html: '<p>Hi</p>' });
  const file = await info();

  expect(file).toMatchObject({ filetype: 'quip', is_huddle_canvas: true, size: 9 });
  expect(file.permalink).toBe(`${sandbox.url}/docs/T0SANDBOX/${file.id}`);
  expect(await download(file.url_private)).toBe('200 <div class="quip-canvas-content"><p>Hi</p></div>');
});

it('gives a clip its transcript only once that is finished', async () => {
  const clip = { kind: 'clip', name: 'a.m4a', lines: ['One.', 'Two.'], processing: true };
  const { sandbox, file, info, download } = await share(clip);
  expect(await info()).toMatchObject({
    transcription: { status: 'processing' },
    media_display_type: 'audio',
  });
  expect(await info()).not.toHaveProperty('vtt');

  sandbox.finishTranscript(file);

  const { transcription, vtt } = await info();
  expect(transcription).toMatchObject({
    status: 'complete',
    preview: { content: 'One. Two.', has_more: false },
  });
  expect(await download(vtt)).toBe(
    '200 WEBVTT\n\n00:00:00.000 --> 00:00:05.000\nOne.\n\n00:00:05.000 --> 00:00:10.000\nTwo.\n',
  );
});

it('previews only the start of a long transcript', async () => {
  const { file } = await share({ kind: 'clip', name: 'a.mp4', lines: ['a'.repeat(300)] });
  expect(file.transcription.preview).toEqual({ content: 'a'.repeat(200), has_more: true });
});

it("points a Drive file at Google, and leaves a tombstone in a deleted file's message", async () => {
  const { sandbox, client, file, info } = await share({ kind: 'drive', name: 'Plan' });
  expect(await info()).toMatchObject({
    mode: 'external',
    url_private: expect.stringContaining('docs.google.com'),
  });

  sandbox.deleteFile(file);

  const { messages } = await client.conversations.history({ channel: channels.general });
  expect(messages[0].files).toEqual([{ id: file.id, mode: 'tombstone' }]);
  await expect(info()).rejects.toThrow('file_deleted');
});

it.each([
  [channels.publicWithoutBot, 'not_visible', [channels.publicWithoutBot]],
  [channels.privateWithoutBot, 'file_not_found', []],
])('answers for a file in %s with %s, until it is forwarded to the bot', async (channel, error, listed) => {
  const { maya, message, file, info, download } = await share(notes, { channel });
  await expect(info()).rejects.toThrow(error);
  expect(await download(file.url_private)).toContain('Sign in');

  await maya.dm('', { forward: message });

  expect(await info()).toMatchObject({ channels: listed, groups: [], ims: [maya.dmChannel] });
});
