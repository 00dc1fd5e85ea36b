// Preloaded in place of the system's resolver, as on a network that knows its own names and no public ones.
import dns from 'node:dns';
import { syncBuiltinESMExports } from 'node:module';
import { isIP } from 'node:net';

const { lookup } = dns;

dns.lookup = (hostname, options, done) => {
  if (isIP(hostname)) return lookup(hostname, options, done);
  if (['localhost', 'wiki.test'].includes(hostname)) return lookup('127.0.0.1', options, done);
  if (hostname !== 'unanswered.test')
    process.nextTick(done, Object.assign(new Error('Not found'), { code: 'ENOTFOUND', hostname }));
};
syncBuiltinESMExports();
