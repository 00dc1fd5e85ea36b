import { setTimeout as sleep } from 'node:timers/promises';

export interface Envelope {
  type: 'events_api' | 'slash_commands' | 'interactive';
  payload: Record<string, unknown>;
}

/** What the app acknowledged with: an empty object if nothing. */
export type Ack = Record<string, unknown>;

/** One try at handing an envelope to the app. Resolves to nothing if no acknowledgement came in time. */
export type Transport = (envelope: Envelope, retry: number, timeoutMs: number) => Promise<Ack | undefined>;

/** How the first try at a delivery went. */
export interface Delivery extends Envelope {
  acknowledged: boolean;
  /** `performance.now()` when it was sent. */
  sentAt: number;
  /** Until the acknowledgement, or until Slack gave up on this try. */
  ms: number;
  ack?: Ack;
  /** Whether any try was acknowledged, once the retries are over. Only events are retried. */
  eventually: Promise<boolean>;
}

export interface Patience {
  /** 3,000, as in Slack. */
  ackTimeoutMs?: number;
  /** The wait before each retry of an event: none, a minute and five minutes, as in Slack. */
  retryDelaysMs?: number[];
}

export class Courier {
  #closed = false;

  constructor(
    public transport: Transport,
    private readonly patience: Patience,
  ) {}

  async deliver({ type, payload }: Envelope, retry = 0): Promise<Delivery> {
    const envelope = { type, payload };
    const sentAt = performance.now();
    const ack = await this.#send(envelope, retry);
    const ms = performance.now() - sentAt;
    const acknowledged = ack !== undefined;
    const settled = acknowledged || type !== 'events_api';
    const eventually = settled ? Promise.resolve(acknowledged) : this.#retry(envelope, retry);
    return { ...envelope, acknowledged, sentAt, ms, ack, eventually };
  }

  close(): void {
    this.#closed = true;
  }

  async #send(envelope: Envelope, retry: number): Promise<Ack | undefined> {
    return this.#closed ? undefined : this.transport(envelope, retry, this.patience.ackTimeoutMs ?? 3000);
  }

  async #retry(envelope: Envelope, earlier: number): Promise<boolean> {
    for (const [index, delay] of (this.patience.retryDelaysMs ?? [0, 60_000, 300_000]).entries()) {
      if (this.#closed) break;
      await sleep(delay, undefined, { ref: false });
      if (await this.#send(envelope, earlier + index + 1)) return true;
    }
    return false;
  }
}
