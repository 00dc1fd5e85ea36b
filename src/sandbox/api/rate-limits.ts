import type { Args } from './args.ts';

/** Takes a call's turn and returns 0, or returns the seconds to wait for one. */
export type RateLimiter = (method: string, perMinute: number, args: Args) => number;

/** Slack allows bursts without saying how large. Here a burst is what half a minute allows. */
const BURST_MINUTES = 0.5;
const POSTS_PER_CHANNEL_PER_MINUTE = 60;

export function createRateLimiter(now: () => number): RateLimiter {
  /** The time at which each allowance will be whole again. */
  const refilled = new Map<string, number>();

  return (method, perMinute, args) => {
    const limits: [string, number][] = [[method, perMinute]];
    if (method === 'chat.postMessage')
      limits.push([`${method} ${args.channel}`, POSTS_PER_CHANNEL_PER_MINUTE]);
    const time = now();
    const after = limits.map(([key, rate]) => ({
      key,
      at: Math.max(refilled.get(key) ?? 0, time) + 60_000 / rate,
    }));
    const waitMs = Math.max(...after.map(({ at }) => at)) - time - BURST_MINUTES * 60_000;
    if (waitMs > 0) return Math.ceil(waitMs / 1000);
    for (const { key, at } of after) refilled.set(key, at);
    return 0;
  };
}
