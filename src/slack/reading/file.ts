import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import type { SlackSettings } from '../../config.ts';
import { Failure } from '../../failure.ts';
import { download } from '../../sources/download.ts';
import { checkLabels } from '../../sources/extract.ts';
import { MAX_BYTES } from '../../sources/limits.ts';
import { readDocument, readLink, readPassages } from '../../sources/read.ts';
import { checkSize } from '../../sources/size.ts';
import type { Source } from '../../sources/source.ts';
import type { Offered } from '../../store/job.ts';
import type { Outbox } from '../outbox/outbox.ts';
import type { Slack } from '../slack.ts';

const FILE_HOSTS = ['https://files.slack.com', 'https://files.slack-gov.com'];
const CANVAS = 'application/vnd.slack-docs';
/** Slack transcribes a clip after it is posted, which is often after the bot is asked. */
const TRANSCRIPT_WAITS_MS = [1000, 2000, 4000, 8000, 15_000];

const ids = z.array(z.string()).default([]);
const fileSchema = z.object({
  name: z.string().optional(),
  title: z.string().optional(),
  mimetype: z.string().default(''),
  mode: z.string().optional(),
  size: z.number().default(0),
  is_external: z.boolean().optional(),
  url_private: z.string().optional(),
  url_private_download: z.string().optional(),
  vtt: z.string().optional(),
  transcription: z
    .object({
      status: z.string(),
      preview: z.object({ content: z.string(), has_more: z.boolean().optional() }).optional(),
    })
    .optional(),
  channels: ids,
  groups: ids,
  ims: ids,
});

type FileInfo = z.infer<typeof fileSchema>;

/** The origins that get the bot token: Slack's file hosts, and the API's own, which has it anyway. */
export function takesToken(url: URL, apiUrl: string | undefined): boolean {
  return FILE_HOSTS.includes(url.origin) || url.origin === URL.parse(apiUrl ?? '')?.origin;
}

/** Events can carry a mere stub of a file, so its details are always asked for. */
async function fileInfo(outbox: Outbox, id: string, signal: AbortSignal): Promise<FileInfo> {
  const file = fileSchema.parse((await outbox.call('files.info', { file: id }, { signal })).file ?? {});
  if (file.mode === 'tombstone') throw new Failure('message_gone');
  return file;
}

/** A link to a file proves nothing about who may open it, so the file must have been shared where it is asked about. */
export async function checkSharedIn(
  outbox: Outbox,
  id: string,
  channel: string,
  signal: AbortSignal,
): Promise<Offered> {
  const { channels, groups, ims, name } = await fileInfo(outbox, id, signal);
  if (![...channels, ...groups, ...ims].includes(channel)) throw new Failure('other_conversation');
  return { kind: 'file', id, name };
}

/** `isExpected` tells the file from the sign-in page that Slack sends, with a 200, to a token that may not read it. */
async function fetchFromSlack(
  { apiUrl, botToken }: SlackSettings,
  link: string,
  signal: AbortSignal,
  isExpected: (html: Uint8Array) => boolean = () => false,
): Promise<Uint8Array> {
  if (!takesToken(new URL(link), apiUrl)) throw new Failure('external_file');
  const { bytes, contentType } = await download(link, {
    allowHosts: apiUrl ? [new URL(apiUrl).host] : [],
    signal,
    headersFor: (url): Record<string, string> =>
      takesToken(url, apiUrl) ? { authorization: `Bearer ${botToken}` } : {},
  });
  if (contentType.startsWith('text/html') && !isExpected(bytes))
    throw new Failure('missing_scope', { scope: 'files:read' });
  return bytes;
}

async function readClip(
  { outbox, settings }: Slack,
  id: string,
  first: FileInfo,
  signal: AbortSignal,
): Promise<Source> {
  let file = first;
  for (const wait of TRANSCRIPT_WAITS_MS) {
    if (file.transcription?.status !== 'processing') break;
    await sleep(wait, undefined, { signal });
    file = await fileInfo(outbox, id, signal);
  }
  const { vtt, transcription, title = file.name } = file;
  if (transcription?.status === 'processing') throw new Failure('transcript_pending');
  if (vtt)
    return readDocument(
      { bytes: await fetchFromSlack(settings, vtt, signal), name: title, contentType: 'text/vtt' },
      signal,
    );
  const { content, has_more } = transcription?.preview ?? {};
  if (!content || has_more) throw new Failure('no_transcript');
  return readPassages({ title, kind: 'transcript', passages: [{ text: content }] }, signal);
}

export async function readUpload(
  slack: Slack,
  id: string,
  owner: string,
  signal: AbortSignal,
): Promise<Source> {
  const file = await fileInfo(slack.outbox, id, signal);
  const { mimetype: contentType, size } = file;
  if (/^(?:audio|video)\//.test(contentType)) return readClip(slack, id, file, signal);
  const link = file.url_private_download ?? file.url_private;
  if (!link) throw new Failure('message_gone');
  // Such a file is only a link, and is read as anyone on the internet could read it.
  if (file.is_external) return readLink(link, { allowHosts: [], signal, owner });
  checkLabels({ name: file.name, contentType });
  checkSize(size, MAX_BYTES);

  // A canvas's `size` is not its length, but unlike the sign-in page it is a fragment.
  const isCanvas = contentType === CANVAS;
  const isExpected = (html: Uint8Array): boolean =>
    isCanvas ? !/<html[\s>]/i.test(Buffer.from(html.subarray(0, 1024)).toString()) : html.length === size;
  const bytes = await fetchFromSlack(slack.settings, link, signal, isExpected);
  return readDocument(
    { bytes, name: isCanvas ? (file.title ?? file.name) : file.name, contentType },
    signal,
    owner,
  );
}
