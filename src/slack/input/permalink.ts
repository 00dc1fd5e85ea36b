export interface Permalink {
  channel: string;
  ts: string;
  threadTs?: string;
}

const WORKSPACE_PATH = /^\/(?:archives|files|files-pri|client|docs)\//;

const isSlackHost = (url: URL): boolean => /(?:^|\.)slack(?:-gov)?\.com$/.test(url.hostname);

/** Whether a link leads into a Slack workspace, where it would meet a sign-in page if fetched like any other. */
export function leadsIntoSlack(link: string, workspaceUrl: string): boolean {
  const url = URL.parse(link);
  if (!url || !WORKSPACE_PATH.test(url.pathname)) return false;
  return isSlackHost(url) || url.host === URL.parse(workspaceUrl)?.host;
}

/** The id in a link to a file or a canvas. */
export function fileInLink(link: string): string | undefined {
  return /^\/(?:(?:files|docs)\/\w+\/|files-pri\/\w+-)(F\w+)/.exec(new URL(link).pathname)?.[1];
}

export function permalinkTo(workspaceUrl: string, { channel, ts, threadTs }: Permalink): string {
  const inThread = threadTs && threadTs !== ts ? `?thread_ts=${threadTs}&cid=${channel}` : '';
  return `${workspaceUrl.replace(/\/$/, '')}/archives/${channel}/p${ts.replace('.', '')}${inThread}`;
}

export function parsePermalink(link: string): Permalink | undefined {
  const url = new URL(link);
  const [, channel, seconds, fraction] = /^\/archives\/(\w+)\/p(\d+)(\d{6})\/?$/.exec(url.pathname) ?? [];
  if (!channel) return undefined;
  return { channel, ts: `${seconds}.${fraction}`, threadTs: url.searchParams.get('thread_ts') ?? undefined };
}
