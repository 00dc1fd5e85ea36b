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
    const elements = shown.flatMap(({ sentence, support }): RichTextBlock['elements'] => {
      const quotes = support.map((quote) => clip(quote, each)).join('\n');
      const quote = quotes ? leaf(quotes) : leaf(say(locale, 'noSupport'), { italic: true });
      const claim = filled([leaf(clip(sentence, each), { bold: true }), leaf('\n')]);
      return [
        // An extracted sentence is its own source, and is shown once.
        ...(quotes === sentence ? [] : [{ type: 'rich_text_section' as const, elements: claim }]),
        { type: 'rich_text_quote', elements: [quote] },
      ];
    });
    return [
      note(heading),
      elements.length > 0 ? { type: 'rich_text', elements } : note(say(locale, 'noSupport')),
    ];
  });
  return message([heading, ...sources.flatMap(({ support }) => support)].join('\n'), blocks);
}
