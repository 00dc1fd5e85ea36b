import type { Dispatcher, EnvHttpProxyAgent } from 'undici';
import { Failure } from './failure.ts';

/** Empty stands for unset, where undefined would make undici read the environment itself. */
export interface ProxySettings {
  httpProxy: string;
  httpsProxy: string;
  noProxy: string;
}

/** To a proxy these mean its own machine, so the sandbox and a local model could never be reached through it. */
const THIS_MACHINE = 'localhost,127.0.0.1,0.0.0.0,[::1]';

/** Reads `HTTP_PROXY`, `HTTPS_PROXY` and `NO_PROXY`. As with curl, the lower-case name wins and the scheme is optional. */
export function proxySettings(environment: Record<string, string | undefined>): ProxySettings | undefined {
  const read = (name: string): string =>
    environment[name.toLowerCase()]?.trim() || environment[name]?.trim() || '';

  function address(name: string): string {
    const value = read(name).replace(/^socks5h:/, 'socks5:');
    if (!value) return '';
    const url = URL.parse(value.includes('://') ? value : `http://${value}`);
    if (url && isProxyAddress(url)) return url.href;
    // The value can hold a password, so it is never quoted.
    throw new Failure('bad_setting', {
      problem: `${name} must be an address such as http://proxy.example:3128, with any password percent-encoded`,
    });
  }

  const noProxy = read('NO_PROXY');
  if (noProxy.split(/[\s,]+/).includes('*')) return undefined;
  const [httpProxy, httpsProxy] = [address('HTTP_PROXY'), address('HTTPS_PROXY')];
  if (!httpProxy && !httpsProxy) return undefined;
  return { httpProxy, httpsProxy: httpsProxy || httpProxy, noProxy: `${THIS_MACHINE},${noProxy}` };
}

function isProxyAddress({ protocol, username, password, pathname, search, hash }: URL): boolean {
  try {
    decodeURIComponent(username + password);
  } catch {
    return false;
  }
  return /^(?:https?|socks5):$/.test(protocol) && /^\/?$/.test(pathname + search + hash);
}

let createAgent: ((options?: EnvHttpProxyAgent.Options) => Dispatcher) | undefined;

/** Sends every `fetch` of this process through the proxy: the Web API, response URLs and the model. */
export async function useProxy(settings: ProxySettings | undefined): Promise<void> {
  if (!settings) return;
  const { EnvHttpProxyAgent, setGlobalDispatcher } = await import('undici');
  // Most proxies tunnel to port 443 only, so plain HTTP is forwarded instead.
  createAgent = (options) => new EnvHttpProxyAgent({ ...settings, proxyTunnel: false, ...options });
  setGlobalDispatcher(createAgent());
}

export const isProxyInUse = (): boolean => createAgent !== undefined;

/** For a client that needs an agent of its own. Nothing if no proxy is in use. */
export const proxyAgent = (options: EnvHttpProxyAgent.Options): Dispatcher | undefined =>
  createAgent?.(options);

/** The status with which a proxy turned a request down. undici gives it only in an error's message. */
export function proxyRefusal(error: unknown): number | undefined {
  if (!(error instanceof Error)) return undefined;
  const status = /^Proxy [\w ]+\((\d{3})\)/.exec(error.message)?.[1];
  return status ? Number(status) : proxyRefusal(error.cause);
}
