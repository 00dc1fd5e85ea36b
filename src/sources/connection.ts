import { lookup } from 'node:dns';
import { isIP, type LookupFunction } from 'node:net';
import { Agent, buildConnector, type Dispatcher } from 'undici';
import { proxyAgent } from '../proxy.ts';

/** Where only the proxy can resolve public names, a look-up may never be answered. */
const LOOKUP_WAIT_MS = 3000;

/** What a name or a literal resolves to on this machine, which may be nothing. */
export function addressesOf(host: string): Promise<string[]> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, LOOKUP_WAIT_MS, []);
    lookup(host, { all: true }, (error, answers) => {
      clearTimeout(timer);
      resolve(error ? [] : answers.map(({ address }) => address));
    });
  });
}

/**
 * An agent that shows `vet` every address it is about to connect to, and gives up if `vet` throws. The socket
 * uses the very answer that was vetted, so a name can't resolve differently between the check and the connection.
 * What goes through a proxy is not shown to `vet`, since the proxy makes that connection.
 */
export function vettingAgent(vet: (address: string) => void): Dispatcher {
  const vettedLookup: LookupFunction = (hostname, options, done) =>
    lookup(hostname, { ...options, all: true }, (error, answers) => {
      if (error) return done(error, []);
      try {
        for (const { address } of answers) vet(address);
      } catch (refusal) {
        return done(refusal as Error, []);
      }
      done(null, answers);
    });
  // With autoSelectFamily, Node always asks the lookup for a list.
  const connect = buildConnector({ lookup: vettedLookup, autoSelectFamily: true });

  const vettedConnect: buildConnector.connector = (options, done) => {
    try {
      // Node skips the lookup for a literal.
      if (isIP(options.hostname)) vet(options.hostname);
    } catch (refusal) {
      return done(refusal as Error, null);
    }
    connect(options, done);
  };
  return proxyAgent({ connect: vettedConnect }) ?? new Agent({ connect: vettedConnect });
}
