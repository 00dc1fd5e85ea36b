import type { Locale } from '../../phrases/phrase.ts';
import { say } from '../../phrases/phrases.ts';
import { leaf, message, paragraph, type View } from './blocks.ts';

export function helpView(locale: Locale, reaction: string): Required<View> {
  const examples = [
    ['/cod https://example.com/article', 'helpLink'],
    [say(locale, 'helpPasteExample'), 'helpPaste'],
    ['@cod', 'helpMention'],
    ['@cod thread', 'helpThread'],
    [say(locale, 'helpCatchUpExample'), 'helpCatchUp'],
    [`:${reaction}:`, 'helpReaction'],
    ['/cod watch', 'helpWatch'],
    [say(locale, 'helpDigestExample'), 'helpDigest'],
    [say(locale, 'helpShorterExample'), 'helpShorter'],
    [say(locale, 'helpQuestionExample'), 'helpQuestion'],
    ['--step 1…5', 'helpStep'],
    ['--lang ja', 'helpLang'],
    ['--words 120', 'helpWords'],
    [say(locale, 'helpFocusExample'), 'helpFocus'],
    ['--private', 'helpPrivate'],
  ] as const;
  const leaves = [
    leaf(`${say(locale, 'helpIntro')}\n\n`),
    ...examples.flatMap(([example, meaning]) => [
      leaf(example, { code: true }),
      leaf(`  ${say(locale, meaning)}\n`),
    ]),
    leaf(`\n${say(locale, 'helpOutro')}`),
  ];
  return message(leaves.map(({ text }) => text).join(''), [paragraph(...leaves)]);
}
