import { countWords } from '../../text/length.ts';

const LEANS_ON_PREVIOUS =
  /^["'‘“]?(?:he|she|they|its?|this|that|these|those|his|her|their|but|and|however|also|then|otherwise|instead|for example)\b|^(?:また|しかし|その|それ|これ|この|一方|なお|さらに|そして|ただし|同)/i;
const ASIDE =
  /^(?:scroll down|click|read more|see also|subscribe|sign up|copyright|thanks|thank you|welcome|hi|hello|hey|good morning)\b|©|\(pictured|https?:\/\/|^(?:ありがとう|お疲れ|おつかれ|おはよう|よろしく|了解|承知)/i;
const CONCLUDES =
  /\b(?:decided|decision|agreed|root cause|caused by|fixed|resolved|conclusion|in summary|to sum up|action items?|next steps?|deadline|will|we['’]ll|let['’]s go with|the plan is)\b|決定|決まり|結論|原因|合意|対応します|解決|復旧|まとめ|締め切り|期限|ことにし/i;

interface Setting {
  /** Whether the sentence is a whole line without a closing stop, as headings and labels are. */
  unclosedLine: boolean;
  spoken: boolean;
}

/** From 0 to 1: how well a sentence would read in a summary, whatever it is about. */
export function fitnessOf(sentence: string, { unclosedLine, spoken }: Setting): number {
  const words = countWords(sentence);
  const flaws: [found: boolean, factor: number][] = [
    [words < 6, 0.4],
    [unclosedLine && !spoken, words < 10 ? 0.2 : 0.6],
    [/[:：]$/.test(sentence), 0.4],
    [/[?？]$/.test(sentence), 0.6],
    [leansOnPrevious(sentence), 0.9],
    [/^["'‘“]/.test(sentence), 0.6],
    [(sentence.match(/["“”]/g)?.length ?? 0) % 2 === 1, 0.6],
    [ASIDE.test(sentence), 0.4],
    // What a reader wants from talk is what came of it.
    [spoken && !CONCLUDES.test(sentence), 0.7],
  ];
  return flaws.reduce((fitness, [found, factor]) => (found ? fitness * factor : fitness), 1);
}

export function leansOnPrevious(sentence: string): boolean {
  return LEANS_ON_PREVIOUS.test(sentence);
}
