import { Failure } from '../../failure.ts';
import { download } from '../../sources/download.ts';
import { MAX_BYTES } from '../../sources/limits.ts';
import { readDocument } from '../../sources/read.ts';
import { checkSize } from '../../sources/size.ts';
import type { Source } from '../../sources/source.ts';
import type { Bot } from '../bot.ts';

const FILE_HOSTS = ['https://files.slack.com', 'https://files.slack-gov.com'];

/** The origins that get the bot token: Slack's file hosts, and the API's own, which has it anyway. */
export function takesToken(url: URL, apiUrl: string | undefined): boolean {
  return FILE_HOSTS.includes(url.origin) || url.origin === URL.parse(apiUrl ?? '')?.origin;
}

export async function readUpload({ outbox, slack }: Bot, id: string, signal: AbortSignal): Promise<Source> {
  // Events can carry a mere stub of a file, so its address is always asked for.
  const { file } = await outbox.call('files.info', { file: id }, { signal });
  const link = file?.url_private_download ?? file?.url_private;
  if (!file || !link) throw new Failure('message_gone');
  if (file.is_external || !takesToken(new URL(link), slack.apiUrl)) throw new Failure('external_file');
  checkSize(file.size ?? 0, MAX_BYTES);

  const { bytes, contentType } = await download(link, {
    allowHosts: slack.apiUrl ? [new URL(slack.apiUrl).host] : [],
    signal,
    headersFor: (url): Record<string, string> =>
      takesToken(url, slack.apiUrl) ? { authorization: `Bearer ${slack.botToken}` } : {},
  });
  // Without the scope, Slack answers 200 with its sign-in page.
  if (contentType.startsWith('text/html') && bytes.length !== file.size) {
    throw new Failure('missing_scope', { scope: 'files:read' });
  }
  return readDocument({ bytes, name: file.name, contentType: file.mimetype }, signal);
}
