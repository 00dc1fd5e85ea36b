import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';

const GLOBAL_UNICAST = ipaddr.parseCIDR('2000::/3');
const PRIVATE_NAME =
  /^[^.]*$|\.(localhost|local|localdomain|internal|intranet|lan|home|corp|arpa|svc|ts\.net)$/;

/** True only for an address on the open internet. Anything unparsable counts as private. */
export function isPublicAddress(address: string): boolean {
  if (!ipaddr.isValid(address)) return false;
  const parsed = ipaddr.parse(address);
  // ipaddr.js calls IPv4-compatible forms such as ::7f00:1 unicast, so IPv6 needs the narrower test too.
  return parsed.range() === 'unicast' && (parsed.kind() === 'ipv4' || parsed.match(GLOBAL_UNICAST));
}

/** A URL's host name as a socket takes it: an IPv6 literal loses its brackets. */
export const bareHost = ({ hostname }: URL): string => hostname.replace(/^\[|\]$/g, '');

/** Whether a host is on the open internet, as far as can be told without looking it up. */
export function looksPublic(url: URL): boolean {
  const host = bareHost(url).replace(/\.$/, '');
  return isIP(host) ? isPublicAddress(host) : !PRIVATE_NAME.test(host);
}

/**
 * Whether a link that a proxy will fetch counts as private, given what its name resolves to here. With no answer
 * there is only the name to go by, and one that the operator listed as private is taken to be so.
 */
export function isPrivateViaProxy(url: URL, addresses: string[], allowHosts: string[]): boolean {
  if (addresses.length > 0) return !addresses.every(isPublicAddress);
  return !looksPublic(url) || isAllowedHost(url, allowHosts);
}

/** Whether the operator listed this link's host. An entry with a port allows that port only. */
export function isAllowedHost(url: URL, allowHosts: string[]): boolean {
  return allowHosts.some((entry) => {
    const host = ipaddr.IPv6.isValid(entry) ? `[${entry}]` : entry;
    const allowed = URL.parse(`${url.protocol}//${host}`);
    const anyPort = !/:\d+$/.test(host);
    return allowed?.hostname === url.hostname && (anyPort || allowed.port === url.port);
  });
}
