import type { Log } from '../ops/log.ts';
import type { Watch, Watches } from '../store/watches.ts';

/** The watched channels, in memory, so that a message from any other is dropped without a query. */
export interface WatchList {
  get(channel: string): Watch | undefined;
  refresh(): Promise<void>;
  close(): void;
}

/** How long another replica may take to learn of a change. */
export const REFRESH_MS = 1000;

export async function openWatchList(watches: Watches, log: Log): Promise<WatchList> {
  let byChannel = new Map<string, Watch>();
  async function refresh(): Promise<void> {
    byChannel = new Map((await watches.all()).map((watch) => [watch.channel, watch]));
  }
  await refresh();
  const timer = setInterval(
    () => refresh().catch((error) => log.warn({ error }, 'watches not refreshed')),
    REFRESH_MS,
  );
  return { get: (channel) => byChannel.get(channel), refresh, close: () => clearInterval(timer) };
}
