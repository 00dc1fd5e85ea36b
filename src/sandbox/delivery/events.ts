import { randomBytes } from 'node:crypto';
import { APP, channels, TEAM, TYPE_NAMES } from '../workspace/directory.ts';
import { holds } from '../workspace/installation.ts';
import { type Message, toWire } from '../workspace/message.ts';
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

/** Whether the app is sent an event: it must be in the conversation, subscribe to the event and hold its scope. */
function hears({ workspace, installation }: Team, message: Message, event: string, scope: string): boolean {
  const isThere = workspace.directory.conversation(message.channel)?.members.includes(APP.userId);
  if (message.visibleTo || !isThere) return false;
  return installation.events.includes(event) && holds(installation, scope);
}

function messageEvents(team: Team, message: Message, fields: Record<string, unknown>): SlackEvent[] {
  const { channel } = message;
  const channel_type = team.workspace.directory.conversation(channel)?.type ?? 'channel';
  const typeName = TYPE_NAMES[channel_type];
  return hears(team, message, `message.${typeName}`, `${typeName}:history`)
    ? [{ ...fields, type: 'message', channel, channel_type, event_ts: fields.ts }]
    : [];
}

/** An edit or a deletion comes as a hidden message about the one that was there. */
function hidden({ workspace }: Team, subtype: string, previous: Message): Record<string, unknown> {
  return { subtype, hidden: true, ts: workspace.nextTs(), previous_message: toWire(workspace, previous) };
}

/**
 * The events that a new message, or an edit of `previous`, sends to the app. Where Slack has been seen to
 * repeat itself, so does this: a mention in a DM is two events, and editing a mention is a mention again.
 */
export function eventsFor(team: Team, message: Message, previous?: Message): SlackEvent[] {
  const { channel, text } = message;
  const wire = toWire(team.workspace, message);
  const fields = previous ? { ...hidden(team, 'message_changed', previous), message: wire } : wire;
  const events = messageEvents(team, message, fields);
  if (text.includes(`<@${APP.userId}>`) && hears(team, message, 'app_mention', 'app_mentions:read')) {
    const teams = channel === channels.shared && { user_team: message.team, source_team: message.team };
    const subtype = message.subtype === 'file_share' ? undefined : message.subtype;
    events.push({ ...wire, ...teams, type: 'app_mention', subtype, channel, event_ts: fields.ts });
  }
  return events;
}

/** For a message that has just been removed. If it left a tombstone, Slack calls that an edit. */
export function deletionEvents(team: Team, message: Message): SlackEvent[] {
  const tombstone = team.workspace.find(message.channel, message.ts);
  if (tombstone) return eventsFor(team, tombstone, message);
  return messageEvents(team, message, {
    ...hidden(team, 'message_deleted', message),
    deleted_ts: message.ts,
  });
}

/** The event has neither the message's text nor its thread. */
export function reactionEvents(
  team: Team,
  message: Message,
  fields: { type: 'reaction_added' | 'reaction_removed'; user: string; reaction: string },
): SlackEvent[] {
  if (!hears(team, message, fields.type, 'reactions:read')) return [];
  const item = { type: 'message', channel: message.channel, ts: message.ts };
  return [{ ...fields, item, item_user: message.user, event_ts: team.workspace.nextTs() }];
}
