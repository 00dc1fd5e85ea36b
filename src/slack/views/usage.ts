import type { KnownBlock, RichTextElement } from '@slack/types';
import type { Locale } from '../../phrases/phrase.ts';
import { type PhraseName, say } from '../../phrases/phrases.ts';
import type { Usage, UsageRow } from '../../store/spending.ts';
import { leaf, note, paragraph } from './blocks.ts';

export const USAGE_DAYS = 7;
const MOST_ROWS = 10;

/** Ids are shown as Slack shows them to this reader. A watched channel spends as if it were a person. */
function nameLeaf(name: string, locale: Locale): RichTextElement {
  if (/^[UW]/.test(name)) return { type: 'user', user_id: name };
  if (/^[CG]/.test(name)) return { type: 'channel', channel_id: name };
  return leaf(name.startsWith('D') ? say(locale, 'usageDirect') : name);
}

export function usageBlocks({ days, people, channels }: Usage, locale: Locale): KnownBlock[] {
  const list = (title: PhraseName, rows: UsageRow[]): KnownBlock =>
    paragraph(
      leaf(say(locale, title), { bold: true }),
      ...rows
        .slice(0, MOST_ROWS)
        .flatMap(({ name, requests, inputTokens, outputTokens }) => [
          leaf('\n'),
          nameLeaf(name, locale),
          leaf(`  ${say(locale, 'usageRow', { requests, tokens: inputTokens + outputTokens })}`),
        ]),
    );
  if (days.length === 0) return [];
  return [
    list('usageDays', days),
    list('usagePeople', people),
    list('usageChannels', channels),
    note(say(locale, 'usageNote')),
  ];
}
