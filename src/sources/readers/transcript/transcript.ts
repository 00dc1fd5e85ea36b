import { exactWords, SPACELESS } from '../../../text/length.ts';
import type { Extracted } from '../../extracted.ts';
import { checkLength } from '../../size.ts';
import type { Passage } from '../../source.ts';
import { type Cue, parseCues } from './cues.ts';

/** A passage ends at the first sentence end after `ENOUGH_WORDS`. Speech without punctuation ends at `MOST_WORDS`. */
const ENOUGH_WORDS = 60;
const MOST_WORDS = 120;
/** After this long, the passage's time would no longer lead a listener to its words. */
const MOST_SECONDS = 90;
/** Rolling captions show no more lines than this at once. */
const ROLLING_LINES = 4;

/** Slack and subtitles put a dash before a turn, and broadcast captions `>>`. */
const TURN_MARK = /^(?:-|>>) +/;
/** How Zoom names a speaker: `Ines Vale: Morning.` */
const NAME_LABEL = /^(\p{L}[^:：!?。、]{0,99})(?:: +|：|:$)/u;
/** How Japanese subtitles do: `（鈴木）反対です`. They bracket sounds and manners too, as in `（笑）` and `（小声で）`. */
const BRACKETED_NAME =
  /^[（(【](?=[^）)】]*[\p{sc=Han}\p{sc=Katakana}])([\p{sc=Han}\p{sc=Katakana}\p{sc=Latin}ー・\d ]{1,12}(?:さん|くん|ちゃん)?)[）)】] */u;
const NOT_A_NAME =
  /[笑泣声音歌息咳]$|^(?:拍手|沈黙|無言|音楽|中略|省略|不明|[注株有仮間]|ノック|チャイム|ベル|[月火水木金土日])$|^\d/;
const SENTENCE_END = /[.!?。！？]["”」)]?$/;
const UNSPACED_JOIN = new RegExp(`[${SPACELESS}、。！？」]`, 'u');

/** Reads WebVTT or SRT as turns, each with its speaker and the time at which it starts. */
export async function extractTranscript(text: string): Promise<Extracted> {
  let cues = await parseCues(text);
  for (const cue of cues) cue.lines = cue.lines.map((line) => line.replace(TURN_MARK, ''));
  if (!cues.some(({ speaker }) => speaker)) {
    cues = cues.flatMap(splitAtBracketedNames);
    takeNameLabels(cues);
  }
  const spoken = cues.map((cue, index) => ({ ...cue, lines: newLines(cue, cues[index - 1]) }));
  checkLength(spoken.flatMap(({ lines }) => lines).join(' '));
  return { kind: 'transcript', passages: joinCues(spoken) };
}

/** Moves names from the text to `speaker`, unless they are so rare that `One more thing: …` is the likelier reading. */
function takeNameLabels(cues: Cue[]): void {
  const labels = cues.map(({ lines }) => bracketedName(lines) ?? lines[0]?.match(NAME_LABEL) ?? undefined);
  const counts = new Map<string | undefined, number>();
  for (const label of labels) counts.set(label?.[1], (counts.get(label?.[1]) ?? 0) + 1);
  // Some programs name the speaker in every cue, and others only where the speaker changes.
  const namesEveryCue = (counts.get(undefined) ?? 0) < cues.length / 4;
  if (!namesEveryCue && !labels[0]) return;

  for (const [index, cue] of cues.entries()) {
    const [label = '', name] = labels[index] ?? [];
    const previous = cues[index - 1];
    if (name && (namesEveryCue || looksLikeName(name) || (counts.get(name) ?? 0) > 1)) {
      cue.speaker = name.trim();
      cue.lines[0] = cue.lines[0]?.slice(label.length) ?? '';
    } else if (!namesEveryCue || !SENTENCE_END.test(previous?.lines.at(-1) ?? '')) {
      cue.speaker = previous?.speaker;
    }
  }
}

/** Brackets with no speech after them describe a sound. */
function bracketedName([first = '', second]: string[]): RegExpMatchArray | undefined {
  const label = first.match(BRACKETED_NAME);
  return label && !NOT_A_NAME.test(label[1] ?? '') && (label[0] !== first || second) ? label : undefined;
}

/** One subtitle may hold a line from each of two people. */
function splitAtBracketedNames(cue: Cue): Cue[] {
  const starts = cue.lines.flatMap((_, at) =>
    at === 0 || bracketedName(cue.lines.slice(at, at + 2)) ? at : [],
  );
  return starts.map((start, index) => ({ ...cue, lines: cue.lines.slice(start, starts[index + 1]) }));
}

function looksLikeName(label: string): boolean {
  return !/(?:^| )\p{Ll}/u.test(label) && exactWords(label) <= 4;
}

/** Rolling captions show the last lines again above a new one, or the last line again with more words. */
function newLines({ lines, speaker }: Cue, previous?: Cue): string[] {
  if (!previous || previous.speaker !== speaker) return lines;
  for (let count = Math.min(previous.lines.length, ROLLING_LINES); count > 0; count--) {
    const shown = previous.lines.slice(-count).join('\n');
    const text = lines.join('\n');
    const rest = text.slice(shown.length);
    // "It costs 5" is not repeated by "It costs 50" or "It costs 5.5".
    if (text.startsWith(shown) && !/^[.,]?[\d\p{sc=Latin}'’]/u.test(rest)) return rest.split('\n');
  }
  return lines;
}

function joinCues(cues: Cue[]): Passage[] {
  const passages: Passage[] = [];
  let open: { passage: Passage; seconds: number; words: number; end: string } | undefined;
  for (const { speaker, seconds, lines } of cues) {
    for (const line of lines.map((text) => text.trim()).filter(Boolean)) {
      if (open && open.passage.speaker === speaker && seconds - open.seconds <= MOST_SECONDS) {
        const isUnspaced = UNSPACED_JOIN.test(open.end) && UNSPACED_JOIN.test(line.charAt(0));
        open.passage.text += isUnspaced || /^[.,?!](?!\d)/.test(line) ? line : ` ${line}`;
      } else {
        const passage = { text: line, ...(speaker && { speaker }), place: { seconds: Math.floor(seconds) } };
        open = { passage, seconds, words: 0, end: '' };
        passages.push(passage);
      }
      open.words += exactWords(line);
      open.end = line.slice(-1);
      if (open.words >= (SENTENCE_END.test(line) ? ENOUGH_WORDS : MOST_WORDS)) open = undefined;
    }
  }
  return passages;
}
