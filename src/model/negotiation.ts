import type { CompletionRequest } from './completion.ts';
import { type Body, type Dialect, THINKING_TOKENS, toBody } from './dialect.ts';
import type { ModelSettings } from './settings.ts';

type Change = (dialect: Dialect) => Dialect;

const withRoomToThink: Change = (dialect) => ({
  ...dialect,
  thinkingTokens: dialect.thinkingTokens || THINKING_TOKENS.usual,
});

const lessRoomToThink: Change = (dialect) => ({
  ...dialect,
  thinkingTokens: Math.min(dialect.thinkingTokens, THINKING_TOKENS.least),
});

const otherLimit: Change = (dialect) => ({
  ...dialect,
  limit: dialect.limit === 'max_tokens' ? 'max_completion_tokens' : 'max_tokens',
});

const noEffort: Change = (dialect) => ({ ...dialect, effort: 'unset' });

/** A model that refuses `none` may have to think. One that refuses `low` too doesn't know the parameter. */
const nextEffort: Change = (dialect) => {
  if (dialect.effort === 'none') return withRoomToThink({ ...dialect, effort: 'low' });
  return dialect.effort === 'low' ? { ...noEffort(dialect), thinkingTokens: 0 } : dialect;
};

const looserFormat: Change = (dialect) => ({
  ...dialect,
  format: dialect.format === 'json_schema' ? 'json_object' : 'unset',
});

/** The words by which servers name what they refuse, each with the change that answers it. */
const REMEDIES: [RegExp, Change][] = [
  [/max_(completion_)?tokens.{0,60}(too large|range|less than|at most|maximum|<=)/is, lessRoomToThink],
  [
    /max_(completion_)?tokens\W.{0,60}(support|instead|permitted)|(unsupported|unknown|unrecognized).{0,60}max_(completion_)?tokens/is,
    otherLimit,
  ],
  [/temperature/i, (dialect) => ({ ...dialect, temperature: false })],
  [/reasoning|thinking|think value/i, nextEffort],
  [/stream_options|include_usage/i, (dialect) => ({ ...dialect, streamOptions: false })],
  [/\bstore\b/i, (dialect) => ({ ...dialect, store: false })],
  [/response_format|schema|grammar|structured|json_object|json mode/i, looserFormat],
];

/** The dialects that would answer a complaint, if it names anything. */
function remedies(dialect: Dialect, complaint: string): Dialect[] {
  return REMEDIES.filter(([words]) => words.test(complaint)).map(([, change]) => change(dialect));
}

/** What to try when a server won't say what it refuses: the two likeliest causes alone, then ever less. */
function guesses(dialect: Dialect): Dialect[] {
  const neither = looserFormat(noEffort(dialect));
  const noFormat = looserFormat(neither);
  const bare = lessRoomToThink({ ...noFormat, temperature: false, streamOptions: false, store: false });
  return [looserFormat(dialect), noEffort(dialect), neither, noFormat, bare, otherLimit(bare)];
}

/** One call's search for a dialect that the server takes. It never offers the same request twice. */
export interface Negotiation {
  dialect: Dialect;
  body: Body;
  /** Moves to the next dialect worth trying after a refusal. False when none is left. */
  stepDown(complaint: string): boolean;
  /** Moves to a higher output limit. False when the model already had room to think. */
  makeRoomToThink(): boolean;
}

export function negotiate(settings: ModelSettings, request: CompletionRequest, first: Dialect): Negotiation {
  const tried = new Set<string>();
  // Guesses start from here, so that a wrong one isn't carried into the next.
  let known = first;

  function moveTo(candidates: Dialect[]): boolean {
    tried.add(JSON.stringify(negotiation.body));
    for (const dialect of candidates) {
      const body = toBody(settings, request, dialect);
      if (tried.has(JSON.stringify(body))) continue;
      // A request without a format shows nothing about formats.
      negotiation.dialect = request.format ? dialect : { ...dialect, format: first.format };
      negotiation.body = body;
      return true;
    }
    return false;
  }

  const negotiation: Negotiation = {
    dialect: first,
    body: toBody(settings, request, first),
    stepDown(complaint) {
      if (!moveTo(remedies(negotiation.dialect, complaint))) return moveTo(guesses(known));
      known = negotiation.dialect;
      return true;
    },
    makeRoomToThink() {
      known = withRoomToThink(negotiation.dialect);
      return moveTo([known]);
    },
  };
  return negotiation;
}
