import { onTestFinished } from 'vitest';
import { createModel } from '../../src/model/model.ts';
import type { ModelSettings } from '../../src/model/settings.ts';
import { type ModelRequest, type Script, startModelServer } from '../support/model-server.ts';

export async function modelFollowing(script: Script, settings: Partial<ModelSettings> = {}) {
  const server = await startModelServer(script);
  onTestFinished(() => server.close());
  return { model: createModel({ ...server.settings, ...settings }), requests: server.requests };
}

/** The numbered sentences of a check call, and none for any other call. */
export function askedIn({ body }: ModelRequest): string[] {
  const task = body.messages.at(-1)?.content ?? '';
  return task.startsWith('Check each') ? (task.match(/(?<=^\d+\. ).*/gm) ?? []) : [];
}

/** A reply to a check call. An entry says by default that its sentence is sound and rests on passage 1. */
export function checkReply(entries: object[]): string {
  const sound = { passages: [1], quotes: [], faults: [], correction: '' };
  return JSON.stringify({
    steps: [],
    checks: entries.map((entry, at) => ({ sentence: at + 1, ...sound, ...entry })),
  });
}
