import type { Response } from 'undici';
import { Failure } from '../failure.ts';
import { isProxyInUse, proxyRefusal } from '../proxy.ts';
import { bareHost, isAllowedHost, isPrivateViaProxy, isPublicAddress } from './address-guard.ts';
import { checkLabels } from './extract.ts';
import { DOWNLOAD_TIMEOUT_MS, MAX_BYTES, MAX_REDIRECTS } from './limits.ts';
import { nameOfDownload, parseLink } from './links.ts';
import { checkSize, collect } from './size.ts';

export interface DownloadOptions {
  /** Hosts that may be fetched although their address is private: names or literals, with or without a port. */
  allowHosts: string[];
  signal?: AbortSignal;
  /** Asked again at every hop, so that a credential never follows a redirect to another host. */
  headersFor?: (url: URL) => Record<string, string>;
}

interface Download {
  bytes: Uint8Array;
  /** The header as it was sent, or empty. */
  contentType: string;
  name: string;
  /** Where the last redirect led. */
  url: string;
  /** Whether any hop was a private address let through by `allowHosts`. */
  privateHost: boolean;
}

const HEADERS = {
  'user-agent': 'Mozilla/5.0 (compatible; cod-slack)',
  accept: 'text/html,application/xhtml+xml,application/pdf,text/*;q=0.9,*/*;q=0.8',
};
const REDIRECTS = new Set([301, 302, 303, 307, 308]);

/** Fetches a link within the limits on size, time and redirects, refusing private addresses at every hop. */
export async function download(link: string, options: DownloadOptions): Promise<Download> {
  let url = parseLink(link);
  const [{ fetch }, { addressesOf, vettingAgent }] = await Promise.all([
    import('undici'),
    import('./connection.ts'),
  ]);
  const deadline = AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS);
  const signal = AbortSignal.any([deadline, options.signal ?? deadline]);
  let privateHost = false;

  function admitPrivate(): void {
    if (!isAllowedHost(url, options.allowHosts)) throw new Failure('private_address', { host: url.host });
    privateHost = true;
  }
  const dispatcher = vettingAgent((address) => {
    if (!isPublicAddress(address)) admitPrivate();
  });

  try {
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      if (isProxyInUse() && isPrivateViaProxy(url, await addressesOf(bareHost(url)), options.allowHosts))
        admitPrivate();
      const headers = { ...HEADERS, ...options.headersFor?.(url) };
      const response = await fetch(url, { dispatcher, headers, signal, redirect: 'manual' });
      const location = REDIRECTS.has(response.status) && response.headers.get('location');
      if (!location) return { ...(await receive(response, url)), url: url.href, privateHost };
      await response.body?.cancel();
      // Header values arrive as Latin-1, but servers write paths in UTF-8.
      url = parseLink(Buffer.from(location, 'latin1').toString(), url.href);
    }
    throw new Failure('too_many_redirects', { host: url.host });
  } catch (error) {
    options.signal?.throwIfAborted();
    throw deadline.aborted ? new Failure('download_timeout', { host: url.host }) : explain(error, url);
  } finally {
    await dispatcher.destroy();
  }
}

async function receive(
  response: Response,
  { host, href }: URL,
): Promise<Pick<Download, 'bytes' | 'contentType' | 'name'>> {
  const { status, headers, body } = response;
  if (status === 404 || status === 410) throw new Failure('link_not_found', { host, status });
  if (status === 408 || status === 429 || status >= 500)
    throw new Failure('site_unavailable', { host, status });
  if (!response.ok) throw new Failure('link_refused', { host, status });
  const contentType = headers.get('content-type') ?? '';
  checkLabels({ contentType });
  checkSize(Number(headers.get('content-length')), MAX_BYTES);
  // fetch has already undone any Content-Encoding, so the limit counts decompressed bytes.
  const bytes = body ? await collect(body, MAX_BYTES) : new Uint8Array();
  return { bytes, contentType, name: nameOfDownload(href, headers.get('content-disposition') ?? '') };
}

function explain(error: unknown, { host, hostname }: URL): Failure {
  if (error instanceof Failure) return error;
  const { cause } = error as { cause?: NodeJS.ErrnoException & { hostname?: string } };
  if (cause instanceof Failure) return cause;
  const status = proxyRefusal(cause);
  if (status) return new Failure('proxy_refused', { host, status });
  // The name that wasn't found may be the proxy's.
  if (cause?.code === 'ENOTFOUND' && cause.hostname === hostname)
    return new Failure('unknown_host', { host });
  if (/CERT|SIGNATURE/.test(cause?.code ?? '')) return new Failure('bad_certificate', { host });
  return new Failure('connection_failed', { host }, { cause });
}
