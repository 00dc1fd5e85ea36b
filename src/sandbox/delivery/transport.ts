export interface Envelope {
  type: 'events_api' | 'slash_commands' | 'interactive';
  payload: Record<string, unknown>;
}

/** What the app acknowledged with: an empty object if nothing. */
export type Ack = Record<string, unknown>;

/** One try at handing an envelope to the app. Resolves to nothing if no acknowledgement came in time. */
export type Transport = (envelope: Envelope, retry: number, timeoutMs: number) => Promise<Ack | undefined>;
