import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';

export interface Metrics {
  registry: Registry;
  latency: Histogram<'stage'>;
  requests: Counter<'outcome'>;
  failures: Counter<'code'>;
  cache: Counter<'result'>;
  calls: Counter<'purpose'>;
  tokens: Counter<'direction'>;
}

export function createMetrics(backlog: () => number): Metrics {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });
  new Gauge({
    name: 'cod_pending_requests',
    help: 'Requests stored and not yet answered',
    registers,
    collect() {
      this.set(backlog());
    },
  });

  function counter<Label extends string>(
    name: string,
    help: string,
    label: Label,
    values: string[],
  ): Counter<Label> {
    const made = new Counter<string>({ name, help, labelNames: [label], registers });
    for (const value of values) made.inc({ [label]: value }, 0);
    return made;
  }

  return {
    registry,
    latency: new Histogram({
      name: 'cod_latency_seconds',
      help: 'Time from a request to its stored step 3 (anchor) and to its delivered card (card)',
      labelNames: ['stage'],
      buckets: [0.1, 0.25, 0.5, 1, 2, 4, 8, 15, 30, 60, 180],
      registers,
    }),
    requests: counter('cod_requests_total', 'Requests answered', 'outcome', ['done', 'failed']),
    failures: counter('cod_failures_total', 'Failures and refusals', 'code', ['internal']),
    cache: counter('cod_cache_total', 'Cache look-ups', 'result', ['hit', 'shared', 'miss']),
    calls: counter('cod_model_calls_total', 'Model calls', 'purpose', [
      'chain',
      'repair',
      'notes',
      'check',
      'answer',
    ]),
    tokens: counter('cod_model_tokens_total', 'Model tokens', 'direction', ['input', 'output']),
  };
}
