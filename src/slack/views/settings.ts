import type { KnownBlock, RichTextElement } from '@slack/types';
import type { Options } from '../../options.ts';
import type { Locale } from '../../phrases/phrase.ts';
import { say } from '../../phrases/phrases.ts';
import { describeSchedule } from '../../schedule.ts';
import type { Digest } from '../../store/digests.ts';
import type { Job, Notice } from '../../store/job.ts';
import type { Watch } from '../../store/watches.ts';
import { toPlainText } from '../markup.ts';
import { deleteMenu, stopDigestButton } from './actions.ts';
import { leaf, message, paragraph, type View } from './blocks.ts';

const channelLeaf = (channel_id: string): RichTextElement => ({ type: 'channel', channel_id });

/** What became of a watch or a digest. */
export function settingView(job: Job, { phrase, values, channel = '', isOpen }: Notice): View {
  const { user, locale } = job;
  const parts = say(locale, phrase, { ...values, who: '{who}', where: '{where}' }).split(
    /(\{who\}|\{where\})/,
  );
  const leaves = parts.map((part): RichTextElement => {
    if (part === '{who}') return { type: 'user', user_id: user };
    return part === '{where}' ? channelLeaf(channel) : leaf(part);
  });
  const menu: KnownBlock[] = isOpen ? [{ type: 'actions', elements: [deleteMenu(job)] }] : [];
  const { text, blocks } = message(parts.join(''), [paragraph(...leaves), ...menu]);
  return { text: text.replace('{who}', `<@${user}>`).replace('{where}', `<#${channel}>`), blocks };
}

/** As they would be typed. */
function flagsOf({ language, step, words, focus }: Options): RichTextElement[] {
  const flags = Object.entries({ lang: language, step, words, focus: focus && `"${toPlainText(focus)}"` })
    .flatMap(([name, value]) => (value ? [`--${name} ${value}`] : []))
    .join(' ');
  return flags ? [leaf('  '), leaf(flags, { code: true })] : [];
}

export function digestBlocks({ channel, schedule, options }: Digest, locale: Locale): KnownBlock[] {
  return [
    paragraph(channelLeaf(channel), leaf(`  ${describeSchedule(schedule, locale)}`), ...flagsOf(options)),
    { type: 'actions', elements: [stopDigestButton(channel, locale)] },
  ];
}

export function watchesBlock(watches: Watch[]): KnownBlock {
  return paragraph(
    ...watches.flatMap(({ channel, options }) => [channelLeaf(channel), ...flagsOf(options), leaf('\n')]),
  );
}
