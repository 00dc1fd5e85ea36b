import { Failure } from '../../failure.ts';
import type { Options } from '../../options.ts';
import { parseSchedule } from '../../schedule.ts';
import type { Setting } from '../../store/job.ts';
import { idsIn, linksIn } from '../markup.ts';
import type { Split } from './split.ts';
import { wishesOf } from './wishes.ts';

const PLEASE = /^(?:please|pls|plz) |,? (?:please|pls|plz|thanks)\W*$/gi;
const UNWATCH = /^(?:unwatch|stop watch(?:ing)?|watch (?:off|stop))(?: this channel| here)?\W*$/i;
const STOP_DIGEST = /^(?:stop|cancel|end|turn off) (?:the |my |all )?digests?\b(.*)/i;
const WATCH = /^watch\b(?: this channel| here)?/i;
const DIGEST = /^(?:(?:(?:send|give) me an? )?digests?\b|ダイジェスト)/i;
const OFF = /^(?:off|stop|cancel|none|オフ|停止|解除)$/i;
const CHANNEL = /(?:\b(?:of|for|on) )?(?:<#\w+(?:\|[^<>]*)?>|[#＃]\S+)の?/g;

/** `/cod watch`, `unwatch` or `digest`, if that is what a few words are. Throws a `Failure` if they are one, but wrong. */
export function settingIn(split: Split): { setting: Setting; options: Options } | undefined {
  const said = split.said.replace(PLEASE, '').replace(STOP_DIGEST, 'digest$1 off');
  // “Watch this” and “digest this” can come before a link too.
  if (split.given || linksIn(said).length > 0) return undefined;
  if (UNWATCH.test(said)) return { setting: { change: 'unwatch' }, options: {} };

  if (WATCH.test(said)) {
    const rest = said.replace(WATCH, '');
    const { options, says, rest: stray } = wishesOf({ ...split, said: rest });
    const hasStrayWords = stray && !says('focus');
    if (options.private || hasStrayWords || rest.includes('#')) throw new Failure('bad_watch');
    return { setting: { change: 'watch' }, options };
  }

  if (!DIGEST.test(said)) return undefined;
  const channels = said.match(CHANNEL) ?? [];
  const [channel] = idsIn(said, 'channel');
  if (channels.length > 1) throw new Failure('which_channel');
  if (channels.length > 0 && !channel) throw new Failure('channel_unavailable');
  const when = said.replace(DIGEST, '').replace(CHANNEL, ' ').trim();
  if (OFF.test(when)) return { setting: { change: 'stopDigest', channel }, options: {} };
  const { options } = wishesOf({ ...split, said: '' });
  return { setting: { change: 'digest', channel, schedule: parseSchedule(when) }, options };
}
