import type { RichTextBlock } from '@slack/types';
import type { Step } from '../../density/chain.ts';
import type { Locale } from '../../phrases/phrase.ts';
import { say } from '../../phrases/phrases.ts';
import { clip, filled, fitted, leaf, type Message, message, note } from './blocks.ts';

/** Each sentence of a step, over the source sentences behind it. */
export function sourcesView({ step, sources }: Step, locale: Locale): Message {
  const heading = say(locale, 'sourcesTitle', { step });
  const blocks = fitted((room) => {
    const each = Math.ceil(room / 8);
    const shown = sources.slice(0, Math.ceil(room / 40));
    const elements = shown.flatMap(({ sentence, support }): RichTextBlock['elements'] => [
      {
        type: 'rich_text_section',
        elements: filled([leaf(clip(sentence, each), { bold: true }), leaf('\n')]),
      },
      {
        type: 'rich_text_quote',
        elements: [
          support.length > 0
            ? leaf(support.map((quote) => clip(quote, each)).join('\n'))
            : leaf(say(locale, 'noSupport'), { italic: true }),
        ],
      },
    ]);
    return [
      note(heading),
      elements.length > 0 ? { type: 'rich_text', elements } : note(say(locale, 'noSupport')),
    ];
  });
  return message([heading, ...sources.flatMap(({ support }) => support)].join('\n'), blocks);
}
