import { type Logger, LogLevel } from '@slack/web-api';
import type { Log } from '../ops/log.ts';

/** For Slack's libraries. They quote payloads after a colon or a bracket, so a line is cut there. */
export function slackLogger(log: Log): Logger {
  const at = (level: 'warn' | 'error') => (line: unknown) => {
    log[level]({ from: 'slack' }, typeof line === 'string' ? (line.split(/[:({]/)[0] ?? '').trim() : 'error');
  };
  const ignore = (): void => {};
  return {
    debug: ignore,
    info: ignore,
    warn: at('warn'),
    error: at('error'),
    getLevel: () => LogLevel.WARN,
    setLevel: ignore,
    setName: ignore,
  };
}
