import type { Config } from '../config.ts';
import type { Model } from '../model/model.ts';
import type { Log } from '../ops/log.ts';
import type { Metrics } from '../ops/metrics.ts';
import type { Dispatcher } from '../queue/dispatcher.ts';
import type { Store } from '../store/store.ts';
import type { Writer } from '../writers/writer.ts';
import type { Slack } from './slack.ts';
import type { WatchList } from './watch-list.ts';

/** Every part of the running app. Only listeners and the top of a job take it whole. */
export interface Bot {
  config: Config;
  slack: Slack;
  store: Store;
  dispatcher: Dispatcher;
  watchList: WatchList;
  model: Model | undefined;
  writer: Writer;
  /** Runs a reply that the acknowledgement must not wait for. Stopping the process waits for it. */
  later: (work: Promise<unknown>) => void;
  metrics: Metrics;
  log: Log;
}
