import { randomUUID } from 'node:crypto';
import type { Choice } from '../blocks/controls.ts';
import type { Delivery, Envelope } from '../delivery/courier.ts';
import { APP, handleOf, slackbot, TEAM, type User } from '../workspace/directory.ts';
import { holds } from '../workspace/installation.ts';
import { type HomeView, type Message, toWire } from '../workspace/message.ts';
import { toMarkup } from './markup.ts';
import { conversationOf, NotPossible, type Stage } from './stage.ts';

export async function command(stage: Stage, user: User, typed: string, channel: string): Promise<Delivery> {
  requireCommands(stage, user);
  const payload = {
    command: APP.command,
    text: toMarkup(typed, 'command', stage.workspace.directory),
    team_id: TEAM.id,
    team_domain: TEAM.domain,
    channel_id: channel,
    channel_name: conversationOf(stage, user, channel).name,
    user_id: user.id,
    user_name: handleOf(user.name),
    api_app_id: APP.id,
    is_enterprise_install: 'false',
    trigger_id: randomUUID(),
    response_url: stage.responseUrls.issue({ user: user.id, channel }),
  };
  const delivery = await stage.courier.deliver({ type: 'slash_commands', payload });
  const { ack } = delivery;
  if (ack?.text || ack?.blocks) stage.responseUrls.showAck(payload.response_url, ack);
  if (!ack) {
    const text = `${APP.command} failed because the app did not respond.`;
    stage.workspace.post({ channel, user: slackbot.id, visibleTo: user.id, text });
  }
  return delivery;
}

export async function shortcut(stage: Stage, user: User, { channel, ts }: Message): Promise<Delivery> {
  requireCommands(stage, user);
  const message = stage.workspace.find(channel, ts);
  if (!message) throw new NotPossible('That message has no shortcuts.');
  return stage.courier.deliver(
    interaction(user, {
      type: 'message_action',
      callback_id: 'summarize',
      action_ts: stage.workspace.nextTs(),
      channel: { id: channel, name: conversationOf(stage, user, channel).name },
      message_ts: ts,
      message: toWire(stage.workspace, message),
      response_url: stage.responseUrls.issue({ user: user.id, channel }),
    }),
  );
}

export async function press(
  stage: Stage,
  user: User,
  surface: Message | HomeView,
  action: Choice['action'],
): Promise<Delivery> {
  const place =
    surface.type === 'home'
      ? { container: { type: 'view', view_id: surface.id }, view: { ...surface, team_id: TEAM.id } }
      : clickedMessage(stage, user, surface);
  const actions = [{ ...action, action_ts: stage.workspace.nextTs() }];
  return stage.courier.deliver(
    interaction(user, { type: 'block_actions', ...place, actions, state: { values: {} } }),
  );
}

/** A click in an ephemeral message says nothing about the message but its `ts` and its thread. */
function clickedMessage(stage: Stage, user: User, message: Message): Record<string, unknown> {
  const { channel, ts, thread_ts, visibleTo } = message;
  if (visibleTo && visibleTo !== user.id) throw new NotPossible(`${user.name} can't see that message.`);
  const container = {
    type: 'message',
    message_ts: ts,
    channel_id: channel,
    is_ephemeral: visibleTo !== undefined,
    thread_ts,
  };
  return {
    channel: { id: channel, name: conversationOf(stage, user, channel).name },
    response_url: stage.responseUrls.issue({ user: user.id, channel, clicked: ts }),
    container,
    ...(!visibleTo && { message: toWire(stage.workspace, message) }),
  };
}

function interaction(user: User, fields: Record<string, unknown>): Envelope {
  const name = handleOf(user.name);
  return {
    type: 'interactive',
    payload: {
      api_app_id: APP.id,
      team: { id: TEAM.id, domain: TEAM.domain },
      user: { id: user.id, username: name, name, team_id: user.team },
      enterprise: null,
      is_enterprise_install: false,
      trigger_id: randomUUID(),
      ...fields,
    },
  };
}

function requireCommands({ installation }: Stage, user: User): void {
  if (user.team === TEAM.id && holds(installation, 'commands')) return;
  throw new NotPossible(`${user.name} doesn't have this app's commands and shortcuts.`);
}
