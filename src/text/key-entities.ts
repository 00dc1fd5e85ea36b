import type { LanguageRules } from './languages/rules.ts';
import { centralityOf, weighTerms } from './salience.ts';
import type { SentenceIndex } from './sentence-index.ts';
import { speakerOf } from './sentences.ts';
import { textOfSpan } from './span.ts';
import { contentKeys, isContent } from './terms.ts';

interface Mention {
  text: string;
  keys: string[];
  section: number;
  score: number;
}

const SECTIONS = 8;
const SENTENCES_PER_SECTION = 5;
const LONGEST_ENTITY = 60;
/** What an entity's score is multiplied by for each better one from its section. */
const CROWDING = 0.6;
/** Code, and what means nothing away from its sentence: "30", "first", "today". */
const SAYS_NOTHING = /[(){}=]|^(?:\d{1,2}|[a-z]+|Today|First|One|Two)$/;
const MAY_HOLD_ENTITY = /.[\p{Lu}\p{Nd}\p{Lo}]/u;

/**
 * A source's most important names and numbers as it spells them, best first and from all over the text.
 * Only each section's most central sentences are tagged, so a long source costs little more than a short one.
 */
export function findKeyEntities(index: SentenceIndex, rules: LanguageRules, count: number): string[] {
  const vocabulary = [...index.vocabulary.keys()].map((key) => (isContent(key) ? key : []));
  const keys = index.terms.map((terms) => terms.flatMap((term) => vocabulary[term] ?? []));
  const weights = weighTerms(keys);
  const sentences = index.sentences.map((text, at) => ({
    text: text.slice(speakerOf(text)?.length),
    centrality: centralityOf(keys[at] ?? [], weights),
  }));

  const size = Math.ceil(sentences.length / SECTIONS);
  const mentions = Array.from({ length: SECTIONS }).flatMap((_, section) =>
    sentences
      .slice(section * size, (section + 1) * size)
      .filter(({ text }) => MAY_HOLD_ENTITY.test(text))
      .sort((a, b) => b.centrality - a.centrality)
      .slice(0, Math.max(SENTENCES_PER_SECTION, count / SECTIONS))
      .flatMap((sentence) =>
        rules.tag(sentence.text).entities.map((span): Mention => {
          const text = textOfSpan(sentence.text, span);
          const own = contentKeys(text);
          const weight = Math.max(0, ...own.map((key) => weights.get(key) ?? 0));
          // A number matters as much as its sentence does, and a name as much as it recurs.
          const score = /^\P{L}*\p{Nd}/u.test(text) ? sentence.centrality : weight + sentence.centrality / 2;
          return { text, keys: own, section, score };
        }),
      ),
  );
  return takeInTurn(
    mentions.filter(({ text }) => text.length <= LONGEST_ENTITY && !SAYS_NOTHING.test(text)),
    count,
  );
}

function takeInTurn(mentions: Mention[], count: number): string[] {
  const taken: string[] = [];
  const said = new Set<string>();
  while (taken.length < count) {
    const [best] = mentions
      .filter(({ keys }) => keys.some((key) => !said.has(key)))
      .sort((a, b) => b.score - a.score);
    if (!best) break;
    const fullName =
      mentions.find(({ text }) => text.endsWith(` ${best.text}`) && !taken.includes(text)) ?? best;
    taken.push(fullName.text);
    for (const key of fullName.keys) said.add(key);
    for (const mention of mentions) if (mention.section === best.section) mention.score *= CROWDING;
  }
  return taken;
}
