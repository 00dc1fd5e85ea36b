import type { Config, SlackSettings } from '../config.ts';
import type { Log } from '../ops/log.ts';
import type { Metrics } from '../ops/metrics.ts';
import type { Dispatcher } from '../queue/dispatcher.ts';
import type { Store } from '../store/store.ts';
import type { Writer } from '../writers/writer.ts';
import type { Identity } from './identity.ts';
import type { Outbox } from './outbox/outbox.ts';
import type { People } from './people.ts';

/** What the listeners and the answering of requests work with. */
export interface Bot {
  config: Config;
  slack: SlackSettings;
  identity: Identity;
  store: Store;
  dispatcher: Dispatcher;
  outbox: Outbox;
  people: People;
  writer: Writer;
  /** Whether the bot may read a conversation's history, and so can look for a post of its own there. */
  canRead: (channel: string) => Promise<boolean>;
  /** Runs a reply that the acknowledgement must not wait for. Stopping the process waits for it. */
  later: (work: Promise<unknown>) => void;
  metrics: Metrics;
  log: Log;
}
