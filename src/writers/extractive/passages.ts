import { lengthIn, type Unit } from '../../text/length.ts';
import { endsSentence, speakerOf, splitLine, splitLines, withoutListMarker } from '../../text/sentences.ts';
import { contentKeys } from '../../text/terms.ts';
import { fitnessOf, leansOnPrevious } from './fitness.ts';

/** A source sentence that could go into a summary. */
export interface Passage {
  /** As the source has it. */
  original: string;
  /** As a summary shows it: with its speaker and a closing stop, without a list marker or an "um". */
  text: string;
  /** Where the speaker's name ends in `text` and what is said starts. */
  saidFrom: number;
  length: number;
  /** The content terms of what is said. */
  keys: string[];
  fitness: number;
  leansOnPrevious: boolean;
}

export interface Passages {
  passages: Passage[];
  /** Whether the source is a chat or a speech, whose point is no likelier to come first than last. */
  spoken: boolean;
}

interface Sentence {
  original: string;
  speaker: string | undefined;
  unclosedLine: boolean;
}

const FENCED_CODE = /^ {0,3}(```|~~~).*?(?:^ {0,3}\1|$(?!.))/gms;
const CODE_LINE =
  /^(?:\$ |\/\/|\/\*|#!|<\/?\w|\||(?:import|export|const|let|var|def|func|npm|npx|pip|sudo|curl|git) .{0,200}(?: -|[=({/]))|[{}]$|[)\]'"\d];$/;
const FILLERS = /^(?:(?:okay|so|and|now|um|uh|you know) ){1,4}|(?<= )u[mh] /g;

export function readPassages(text: string, unit: Unit): Passages {
  const sentences = readSentences(text);
  const unpunctuated =
    sentences.filter(({ original }) => endsSentence(original)).length < sentences.length / 10;
  const spoken = unpunctuated || sentences.some(({ speaker }) => speaker);
  // Thai and its neighbours end a sentence with a space alone.
  const stop = unit === 'words' ? '.' : /\p{sc=Han}/u.test(text.slice(0, 500)) ? '。' : '';

  const passages = sentences.map(({ original, speaker, unclosedLine }): Passage => {
    const tidy = unpunctuated ? withoutFillers(original) : original;
    const said = endsSentence(tidy) ? tidy : tidy.replace(/[,;:、，：]$/, '') + stop;
    const shown = speaker ? `${speaker}: ${said}` : said;
    return {
      original,
      text: shown,
      saidFrom: shown.length - said.length,
      length: lengthIn(unit, shown),
      keys: contentKeys(tidy),
      fitness: fitnessOf(tidy, { unclosedLine, spoken }),
      leansOnPrevious: leansOnPrevious(tidy),
    };
  });
  return { passages: passages.filter(({ keys }) => keys.length > 0), spoken };
}

/** Each distinct sentence outside code and tables, with its speaker if the text is a chat. */
function readSentences(text: string): Sentence[] {
  const lines = splitLines(text.replace(FENCED_CODE, ''));
  const speakers = lines.flatMap((line) => speakerOf(line) ?? []);
  const isChat = speakers.length >= Math.max(3, lines.length / 3) && new Set(speakers).size < speakers.length;

  const sentences = new Map<string, Sentence>();
  let speaker: string | undefined;
  for (const line of lines) {
    const named = isChat ? speakerOf(line) : undefined;
    speaker = named ?? speaker;
    const body = withoutListMarker(named ? line.slice(named.length + 1).trim() : line);
    if (CODE_LINE.test(body) || isMostlySymbols(body)) continue;
    for (const original of splitLine(body)) {
      const unclosedLine = original === body && !endsSentence(body);
      if (!sentences.has(original)) sentences.set(original, { original, speaker, unclosedLine });
    }
  }
  return [...sentences.values()];
}

function isMostlySymbols(line: string): boolean {
  return line.replace(/[^\p{L}\p{M}]+/gu, '').length < line.replaceAll(' ', '').length * 0.4;
}

function withoutFillers(speech: string): string {
  return speech
    .replace(FILLERS, '')
    .replace(/^[a-z]+(?= )/, (word) => word.charAt(0).toUpperCase() + word.slice(1));
}
