import { randomBytes } from 'node:crypto';
import { APP, channels, TEAM, TYPE_NAMES } from '../workspace/directory.ts';
import { holds } from '../workspace/installation.ts';
import type { Message } from '../workspace/message.ts';
import { toWire } from '../workspace/message.ts';
import type { Team } from '../workspace/workspace.ts';
import type { Envelope } from './courier.ts';

export type SlackEvent = { type: string } & Record<string, unknown>;

export function eventEnvelope(event: SlackEvent): Envelope {
  return {
    type: 'events_api',
    payload: {
      type: 'event_callback',
      team_id: TEAM.id,
      api_app_id: APP.id,
      event,
      event_id: `Ev${randomBytes(6).toString('hex').toUpperCase()}`,
      event_time: Math.floor(Date.now() / 1000),
      authorizations: [
        {
          enterprise_id: null,
          team_id: TEAM.id,
          user_id: APP.userId,
          is_bot: true,
          is_enterprise_install: false,
        },
      ],
      is_ext_shared_channel: event.channel === channels.shared,
    },
  };
}

/**
 * The events that a new message, or an edit of `previous`, sends to the app. Where Slack has been seen to
 * repeat itself, so does this: a mention in a DM is two events, and editing a mention is a mention again.
 */
export function eventsFor(
  { workspace, installation }: Team,
  message: Message,
  previous?: Message,
): SlackEvent[] {
  const conversation = workspace.directory.conversation(message.channel);
  if (message.visibleTo || !conversation?.members.includes(APP.userId)) return [];
  const hears = (event: string, scope: string): boolean =>
    installation.events.includes(event) && holds(installation, scope);
  const wire = toWire(workspace, message);
  const ts = previous ? workspace.nextTs() : message.ts;
  const place = { channel: message.channel, event_ts: ts };
  const events: SlackEvent[] = [];

  const typeName = TYPE_NAMES[conversation.type];
  if (hears(`message.${typeName}`, `${typeName}:history`)) {
    const fields = previous
      ? {
          subtype: 'message_changed',
          hidden: true,
          ts,
          message: wire,
          previous_message: toWire(workspace, previous),
        }
      : wire;
    events.push({ ...fields, ...place, type: 'message', channel_type: conversation.type });
  }
  if (message.text.includes(`<@${APP.userId}>`) && hears('app_mention', 'app_mentions:read')) {
    const teams = message.channel === channels.shared && {
      user_team: message.team,
      source_team: message.team,
    };
    const subtype = message.subtype === 'file_share' ? undefined : message.subtype;
    events.push({ ...wire, ...place, ...teams, type: 'app_mention', subtype });
  }
  return events;
}
