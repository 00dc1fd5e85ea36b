import { lookup } from 'node:dns';
import { isIP, type LookupFunction } from 'node:net';
import { Agent, buildConnector } from 'undici';

/**
 * An agent that shows `vet` every address it is about to connect to, and gives up if `vet` throws. The socket
 * uses the very answer that was vetted, so a name can't resolve differently between the check and the connection.
 */
export function vettingAgent(vet: (address: string) => void): Agent {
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

  return new Agent({
    connect(options, done) {
      try {
        // Node skips the lookup for a literal.
        if (isIP(options.hostname)) vet(options.hostname);
      } catch (refusal) {
        return done(refusal as Error, null);
      }
      connect(options, done);
    },
  });
}
