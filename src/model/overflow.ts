import { Failure } from '../failure.ts';
import { SAFE_CONTEXT_TOKENS } from './settings.ts';

/**
 * The window to try again with, if `error` is an overflow of `window` and there is a smaller one to try. That is the
 * one that the server stated or was seen to keep, or else half of the tokens that the refused call `took`.
 */
export function windowAfterOverflow(
  error: unknown,
  window: number,
  took = (): number => window,
): number | undefined {
  if (!(error instanceof Failure && error.code === 'model_context')) return undefined;
  const stated = Number(error.values.window ?? error.values.kept);
  const smaller = stated < window ? stated : Math.max(SAFE_CONTEXT_TOKENS, Math.floor(took() / 2));
  return smaller < window ? smaller : undefined;
}
