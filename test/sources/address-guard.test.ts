import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { isAllowedHost, isPublicAddress } from '../../src/sources/address-guard.ts';

const SEEDED = { seed: 20_270_102, numRuns: 500 };

const toNumber = (address: string): number =>
  address.split('.').reduce((sum, part) => sum * 256 + Number(part), 0);
const dotted = (address: number): string =>
  [24, 16, 8, 0].map((shift) => (address >>> shift) & 255).join('.');
const inHextets = (address: number): string =>
  `${(address >>> 16).toString(16)}:${(address & 0xffff).toString(16)}`;

const PRIVATE_BLOCKS: [string, number][] = [
  ['0.0.0.0', 8],
  ['10.0.0.0', 8],
  ['100.64.0.0', 10],
  ['127.0.0.0', 8],
  ['169.254.0.0', 16],
  ['172.16.0.0', 12],
  ['192.0.0.0', 24],
  ['192.168.0.0', 16],
  ['198.18.0.0', 15],
  ['224.0.0.0', 3],
];

const within = ([first, bits]: [string, number]) =>
  fc.nat(2 ** (32 - bits) - 1).map((offset) => toNumber(first) + offset);
const privateV4 = fc.constantFrom(...PRIVATE_BLOCKS).chain(within);

describe('isPublicAddress', () => {
  it('refuses a private IPv4 address however a link spells it', () => {
    const spellings = (address: number): string[] => [
      dotted(address),
      `${dotted(address)}.`,
      String(address),
      `0x${address.toString(16)}`,
      `0${address.toString(8)}`,
      `${address >>> 24}.${address & 0xffffff}`,
    ];
    fc.assert(
      fc.property(privateV4, (address) =>
        spellings(address).every((host) => !isPublicAddress(new URL(`http://${host}/`).hostname)),
      ),
      SEEDED,
    );
  });

  it('refuses a private IPv4 address carried inside an IPv6 one', () => {
    const carriers = (tail: string): string[] => [
      `::${tail}`,
      `::ffff:${tail}`,
      `::ffff:0:${tail}`,
      `64:ff9b::${tail}`,
      `64:ff9b:1::${tail}`,
      `2002:${tail}::1`,
      `2001:0:${tail}::1`,
    ];
    fc.assert(
      fc.property(privateV4, (address) => !carriers(inHextets(address)).some(isPublicAddress)),
      SEEDED,
    );
  });

  it('refuses every IPv6 address outside the global range', () => {
    const first = fc.oneof(fc.nat(0x1fff), fc.integer({ min: 0x4000, max: 0xffff }));
    const rest = fc.array(fc.nat(0xffff), { minLength: 7, maxLength: 7 });
    fc.assert(
      fc.property(
        first,
        rest,
        (head, tail) => !isPublicAddress([head, ...tail].map((n) => n.toString(16)).join(':')),
      ),
      SEEDED,
    );
  });

  it('lets public addresses through, up to the edge of each private block', () => {
    const publicV4 = fc
      .constantFrom<[string, number]>(['8.0.0.0', 7], ['11.0.0.0', 8], ['172.32.0.0', 11])
      .chain(within);
    fc.assert(
      fc.property(publicV4, (address) => isPublicAddress(dotted(address))),
      SEEDED,
    );
    const edges = ['9.255.255.255', '100.128.0.0', '172.15.255.255', '192.169.0.0', '2606:4700::1'];
    expect(edges.filter(isPublicAddress)).toEqual(edges);
  });

  it.each(['', 'example.com', '::', '::1', 'fe80::1%eth0', '1.2.3.4.5'])('refuses %j', (address) => {
    expect(isPublicAddress(address)).toBe(false);
  });
});

describe('isAllowedHost', () => {
  it.each([
    ['http://wiki.corp:8080/a', 'wiki.corp', true],
    ['http://wiki.corp/a', 'WIKI.corp', true],
    ['http://wiki.corp:8080/', 'wiki.corp:8080', true],
    ['https://wiki.corp/', 'wiki.corp:443', true],
    ['http://[fd00::1]:81/', 'fd00::1', true],
    ['http://[fd00::1]:81/', '[fd00:0::1]:81', true],
    ['http://wiki.corp:9090/', 'wiki.corp:8080', false],
    ['http://wiki.corp:9090/', 'wiki.corp:80', false],
    ['http://wiki.corp/', 'wiki.corp:443', false],
    ['http://a.wiki.corp/', 'wiki.corp', false],
    ['http://wiki.corp.example/', 'wiki.corp', false],
    ['http://wiki.corp/', '', false],
    ['http://wiki.corp/', '*', false],
  ])('for %s and the entry %j gives %s', (link, entry, allowed) => {
    expect(isAllowedHost(new URL(link), [entry])).toBe(allowed);
  });
});
