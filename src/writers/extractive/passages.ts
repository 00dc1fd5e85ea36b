import { countWords, lengthIn, type Unit } from '../../text/length.ts';
import { endsSentence, speakerOf, splitLine, splitLines, withoutListMarker } from '../../text/sentences.ts';
import { contentKeys } from '../../text/terms.ts';

/** A source sentence that could go into a summary. */
export interface Passage {
  /** As the source has it. */
  original: string;
  /** As a summary shows it: without a list marker, with its speaker, and closed by a stop. */
  text: string;
  /** Where the speaker's name ends in `text` and what is said starts. */
  saidFrom: number;
  length: number;
  /** The content terms of what is said, so without the speaker's name. */
  keys: string[];
  /** From 0 to 1: how well it reads away from its neighbours. */
  fitness: number;
}

export interface Passages {
  passages: Passage[];
  /** Whether the source is a chat or a speech, whose point is no likelier to come first than last. */
  spoken: boolean;
}

const FENCED_CODE = /^ {0,3}(```|~~~).*?(?:^ {0,3}\1|$(?!.))/gms;
const CODE_LINE =
  /^(?:[$>] |\/\/|\/\*|#!|<\/?\w|\||(?:import|export|const|let|var|def|func|return|npm|npx|pip|sudo|curl|git) .{0,200}[-=({'"/])|[{};]$/;
const LEANS_ON_CONTEXT =
  /^["'‘“]?(?:he|she|they|it|this|that|these|those|his|her|their|but|and|however|also|then|so|otherwise|instead|for example)\b|^(?:また|しかし|その|それ|これ|この|一方|なお|さらに|そして|ただし|同)/i;
const ASIDE =
  /^(?:scroll down|click|read more|watch|see also|follow|subscribe|sign up|photo|image|copyright|©|thanks|thank you|hi|hello|hey)\b|\(pictured|https?:\/\/|^(?:ありがとう|お疲れ|おつかれ|よろしく|了解|承知)/i;
const CONCLUDES =
  /\b(?:decided|decision|agreed|root cause|caused by|fixed|resolved|conclusion|in summary|to sum up|action items?|next steps?|deadline|we will|we['’]ll|let['’]s go with|the plan is)\b|決定|決まり|結論|原因|合意|対応します|解決|復旧|まとめ|締め切り|期限|ことにし/i;

export function readPassages(text: string, unit: Unit): Passages {
  const lines = splitLines(text.replace(FENCED_CODE, ''));
  const speakers = lines.map(speakerOf).filter((speaker) => speaker !== undefined);
  const isChat =
    speakers.length >= 3 && speakers.length * 3 >= lines.length && new Set(speakers).size < speakers.length;
  // Thai and its neighbours end a sentence with a space alone.
  const stop = unit === 'words' ? '.' : /\p{sc=Han}/u.test(text.slice(0, 500)) ? '。' : '';

  const seen = new Set<string>();
  const passages: Passage[] = [];
  let speaker: string | undefined;
  for (const line of lines) {
    const named = isChat ? speakerOf(line) : undefined;
    speaker = named ?? speaker;
    const body = withoutListMarker(named ? line.slice(named.length + 1).trim() : line);
    if (CODE_LINE.test(body) || isMostlySymbols(body)) continue;
    const sentences = splitLine(body);
    for (const original of sentences) {
      if (seen.has(original)) continue;
      seen.add(original);
      const closed = endsSentence(original) ? original : original.replace(/[,;:、，：]$/, '') + stop;
      const shown = speaker ? `${speaker}: ${closed}` : closed;
      const isHeading = !isChat && sentences.length === 1 && !endsSentence(original);
      const fitness = fitnessOf(original, isHeading);
      passages.push({
        original,
        text: shown,
        saidFrom: shown.length - closed.length,
        length: lengthIn(unit, shown),
        keys: contentKeys(original),
        fitness,
      });
    }
  }

  const spoken =
    isChat || passages.filter(({ original }) => endsSentence(original)).length < passages.length / 10;
  if (spoken) for (const passage of passages) if (!CONCLUDES.test(passage.original)) passage.fitness *= 0.7;
  return { passages: passages.filter(({ keys }) => keys.length > 0), spoken };
}

function isMostlySymbols(line: string): boolean {
  return line.replace(/[^\p{L}\p{M}]+/gu, '').length < line.replaceAll(' ', '').length / 2;
}

function fitnessOf(sentence: string, isHeading: boolean): number {
  const words = countWords(sentence);
  const flaws: [found: boolean, factor: number][] = [
    [words < 6, 0.4],
    [isHeading, words < 10 ? 0.2 : 0.6],
    [/[:：]$/.test(sentence), 0.4],
    [/[?？]$/.test(sentence), 0.6],
    [LEANS_ON_CONTEXT.test(sentence), 0.75],
    [/^["'‘“]/.test(sentence), 0.6],
    [(sentence.match(/["“”]/g)?.length ?? 0) % 2 === 1, 0.6],
    [ASIDE.test(sentence), 0.4],
  ];
  return flaws.reduce((fitness, [found, factor]) => (found ? fitness * factor : fitness), 1);
}
