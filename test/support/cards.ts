import { labels, type Message, plainText } from '../../src/sandbox/sandbox.ts';

export const hasButtons = (message: Message): boolean =>
  labels(message).some((label) => /Sources|根拠/.test(label));

/** A card has its buttons from step 3 on, and says so for as long as it may still change. */
export const isFinishedCard = (message: Message): boolean =>
  hasButtons(message) &&
  !/Still checking…|Writing step \d…|Trying again|照合中…|書いています…/.test(plainText(message));
