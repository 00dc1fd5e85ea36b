import ipaddr from 'ipaddr.js';

const GLOBAL_UNICAST = ipaddr.parseCIDR('2000::/3');

/** True only for an address on the open internet. Anything unparsable counts as private. */
export function isPublicAddress(address: string): boolean {
  if (!ipaddr.isValid(address)) return false;
  const parsed = ipaddr.parse(address);
  // ipaddr.js calls IPv4-compatible forms such as ::7f00:1 unicast, so IPv6 needs the narrower test too.
  return parsed.range() === 'unicast' && (parsed.kind() === 'ipv4' || parsed.match(GLOBAL_UNICAST));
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
