import { z } from 'zod';
import { asSource, readData, share } from '../jsonl.ts';
import { type Kind, pick, swap } from '../text-swaps.ts';
import { type Case, halfOf, isFlagged, type Scored } from './cases.ts';

interface Translation extends Case {
  /** For each sentence: the source's sentence and passage that it translates, and the words of a name put into it. */
  truth: { aligned: string; page: number; seeded: string[] }[];
}

const SENTENCES = 8;
const SEEDS = 3;
/** Many documents have no name that a pattern can find, so a seed comes from any of several. */
const LENDERS = 5;
const SENTENCES_A_PASSAGE = 3;
const NAME_KIND: Record<'en' | 'ja', Kind> = { en: 'name', ja: 'katakana name' };

const documents = (
  await readData(
    'en-ja-parallel.jsonl',
    z.object({ id: z.string(), en: z.array(z.string()), ja: z.array(z.string()) }),
  )
).map((document, at) => ({ ...document, half: halfOf(at) }));

/** Up to eight of a document's translated sentences, at random, of which up to three get another document's name. */
function toCase(document: (typeof documents)[number], from: 'en' | 'ja', to: 'en' | 'ja'): Translation {
  let positions = [...document[to].keys()];
  while (positions.length > SENTENCES) {
    const dropped = pick(positions);
    positions = positions.filter((position) => position !== dropped);
  }
  let seeds = 0;
  const items = positions.map((position) => {
    const translation = document[to][position] ?? '';
    const other = Array.from({ length: LENDERS }, () => pick(documents)?.[to].join('\n')).join('\n');
    const edited =
      seeds < SEEDS ? swap(translation, document[to].join('\n'), other, NAME_KIND[to]) : undefined;
    if (edited) seeds++;
    const words = edited?.match(/[A-Za-z]+|[\p{sc=Katakana}ー]+/gu) ?? [];
    return {
      sentence: edited ?? translation,
      aligned: document[from][position] ?? '',
      page: Math.floor(position / SENTENCES_A_PASSAGE) + 1,
      seeded: words.filter((word) => !translation.includes(word)),
    };
  });
  const passages = document[from].flatMap((_, at, all) => {
    const text = all.slice(at, at + SENTENCES_A_PASSAGE).join('\n');
    return at % SENTENCES_A_PASSAGE === 0 ? { text, place: { page: at / SENTENCES_A_PASSAGE + 1 } } : [];
  });
  return {
    id: `${document.id}/${to}`,
    half: document.half,
    source: { ...asSource(document[from].join('\n\n'), from), passages },
    language: to,
    sentences: items.map(({ sentence }) => sentence),
    truth: items,
  };
}

export const translationCases: Translation[] = documents.flatMap((document) => [
  toCase(document, 'en', 'ja'),
  toCase(document, 'ja', 'en'),
]);

export function translationFigures(scored: Scored<Translation>[]): Record<string, string> {
  const all = scored.flatMap(({ truth, result }) =>
    result.sentences.flatMap((checked, at) => (truth[at] ? { ...checked, ...truth[at] } : [])),
  );
  const sound = all.filter(({ seeded }) => seeded.length === 0);
  const bare = (text: string): string => text.replace(/\s/g, '');
  const overlap = (a: string, b: string): boolean => bare(a).includes(bare(b)) || bare(b).includes(bare(a));
  return {
    'right passage': share(
      sound.map(
        ({ citation, page }) =>
          citation.places?.some((place) => place && 'page' in place && place.page === page) ?? false,
      ),
    ),
    'right sentence': share(
      sound.map(({ citation, aligned }) => citation.support.some((quote) => overlap(quote, aligned))),
    ),
    'quotes a sentence': (sound.flatMap(({ citation }) => citation.support).length / sound.length).toFixed(2),
    // A name is caught when it is taken out or pointed out.
    'seeded names caught': share(
      all
        .filter(({ seeded }) => seeded.length > 0)
        .map(({ seeded, citation, unsupported }) =>
          seeded.some(
            (word) => !citation.sentence.includes(word) || unsupported.some((fault) => overlap(fault, word)),
          ),
        ),
    ),
    'others flagged': share(sound.map(isFlagged)),
  };
}
