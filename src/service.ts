import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { chooseWriter } from './check/choose-writer.ts';
import type { Config, SlackSettings } from './config.ts';
import { createModel } from './model/model.ts';
import { createActivity, createHealthCheck } from './ops/health.ts';
import type { Log } from './ops/log.ts';
import { createMetrics } from './ops/metrics.ts';
import { onPort } from './ops/port.ts';
import { createHttpServer } from './ops/server.ts';
import { createDispatcher } from './queue/dispatcher.ts';
import { answer } from './slack/answer/answer.ts';
import type { Bot } from './slack/bot.ts';
import { connect } from './slack/connection.ts';
import { DIGEST_INTERVAL_MS, queueDueDigests } from './slack/digests.ts';
import { openSlack } from './slack/slack.ts';
import { openWatchList } from './slack/watch-list.ts';
import { openDatabase } from './store/database.ts';
import { expire } from './store/expiry.ts';
import { createStore } from './store/store.ts';
import { createWriteCheck } from './store/write-check.ts';

export interface Service {
  port: number;
  /** Takes no more requests, lets running ones finish for `graceMs`, and hands the rest back. */
  stop(graceMs: number): Promise<void>;
}

const EXPIRY_INTERVAL_MS = 10 * 60_000;

/** Puts the parts together and starts answering. */
export async function startService(config: Config, settings: SlackSettings, log: Log): Promise<Service> {
  const activity = createActivity(config.model?.silenceMs);
  const model = config.model && createModel({ ...config.model, onTraffic: activity.note });
  const [slack, db, writer] = await Promise.all([
    openSlack(settings, { denyChannels: config.denyChannels, onActivity: activity.note, log }),
    openDatabase(config),
    chooseWriter(model),
  ]);
  const workspace = slack.identity.team;
  const store = createStore(db, workspace);
  const dispatcher = createDispatcher({
    ...config,
    leases: store.leases,
    workspace,
    onActivity: activity.note,
    log,
  });
  const metrics = createMetrics(dispatcher.backlog);

  const chores = new Set<Promise<unknown>>();
  function later(work: Promise<unknown>): void {
    const chore = work
      .catch((error) => log.warn({ error }, 'background work failed'))
      .finally(() => chores.delete(chore));
    chores.add(chore);
  }

  const watchList = await openWatchList(store.watches, log);
  const bot: Bot = { config, slack, store, dispatcher, watchList, model, writer, later, metrics, log };
  const connection = connect(bot);

  const tryWrite = createWriteCheck(db, config);
  const problems = createHealthCheck({ tryWrite, isConnected: connection.isOpen, activity, log });
  const server = createHttpServer({ problems, registry: metrics.registry, events: connection.events });
  // Only HTTP mode needs to be reached from other machines.
  const host = config.bind ?? (settings.mode === 'http' ? undefined : '127.0.0.1');
  await onPort(config.port, settings.mode === 'socket', (port) =>
    once(server.listen(port, host), 'listening'),
  );
  const { port } = server.address() as AddressInfo;

  later(expire(db, config.retainDays));
  const expiry = setInterval(() => later(expire(db, config.retainDays)), EXPIRY_INTERVAL_MS);
  await dispatcher.start((run) => answer(bot, run));
  const digests = setInterval(() => later(queueDueDigests(bot)), DIGEST_INTERVAL_MS);
  await connection.open();
  log.info({ mode: settings.mode, port, writer: config.model?.model ?? 'extractive' }, 'ready');

  return {
    port,
    async stop(graceMs) {
      clearInterval(expiry);
      clearInterval(digests);
      watchList.close();
      server.close();
      await connection.close();
      const replied = Promise.race([Promise.all(chores), sleep(graceMs, undefined, { ref: false })]);
      await Promise.all([dispatcher.stop(graceMs), replied]);
      server.closeAllConnections();
      await db.destroy();
      log.info('stopped');
    },
  };
}
