import type { Passage } from '../../sources/source.ts';
import { lengthIn, type Unit } from '../../text/length.ts';
import { endsSentence, splitLine, splitLines, withoutListMarker } from '../../text/sentences.ts';
import { contentKeys } from '../../text/terms.ts';
import { fitnessOf, leansOnPrevious } from './fitness.ts';

/** A source sentence that could go into a summary. In talk, a short message counts as one. */
export interface Sentence {
  /** As the source has it. */
  original: string;
  /** As a summary shows it: with its speaker, and without a list marker or an "um". */
  text: string;
  /** Where the speaker's name ends in `text` and what is said starts. */
  saidFrom: number;
  /** Its passage's index. */
  passage: number;
  length: number;
  /** The content terms of what is said. */
  keys: string[];
  fitness: number;
  leansOnPrevious: boolean;
}

export interface Sentences {
  sentences: Sentence[];
  /** Whether the source is speech or has several voices, so that its point is no likelier to come first than last. */
  spoken: boolean;
}

interface Found {
  original: string;
  passage: number;
  unclosedLine: boolean;
}

const FENCED_CODE = /^ {0,3}(```|~~~).*?(?:^ {0,3}\1|$(?!.))/gms;
const CODE_LINE =
  /^(?:\$ |\/\/|\/\*|#!|<\/?\w|\||(?:import|export|const|let|var|def|func|npm|npx|pip|sudo|curl|git) .{0,200}(?: -|[=({/]))|[{}]$|[)\]'"\d];$/;
const FILLERS = /^(?:(?:okay|so|and|now|um|uh|you know) ){1,4}|(?<= )u[mh] /g;

/** The sentences of prose, each with a closing stop so that they can be run together. */
export function readSentences(passages: Passage[], unit: Unit): Sentences {
  const found = findSentences(passages);
  const unpunctuated = found.filter(({ original }) => endsSentence(original)).length < found.length / 10;
  const spoken = unpunctuated || new Set(passages.flatMap(({ speaker }) => speaker ?? [])).size > 1;
  // Thai and its neighbours end a sentence with a space alone.
  const hasHan = found.slice(0, 10).some(({ original }) => /\p{sc=Han}/u.test(original));
  const stop = unit === 'words' ? '.' : hasHan ? '。' : '';

  const sentences = found.map(({ original, passage, unclosedLine }): Sentence => {
    const tidy = unpunctuated ? withoutFillers(original) : original;
    const said = endsSentence(tidy) ? tidy : tidy.replace(/[,;:、，：]$/, '') + stop;
    return {
      ...attributed(said, passages[passage]?.speaker, unit),
      original,
      passage,
      fitness: fitnessOf(tidy, { unclosedLine, spoken }),
      leansOnPrevious: leansOnPrevious(tidy),
    };
  });
  return { sentences: sentences.filter(({ keys }) => keys.length > 0), spoken };
}

export function attributed(
  said: string,
  speaker: string | undefined,
  unit: Unit,
): Pick<Sentence, 'text' | 'saidFrom' | 'length' | 'keys'> {
  const text = speaker ? `${speaker}: ${said}` : said;
  return { text, saidFrom: text.length - said.length, length: lengthIn(unit, text), keys: contentKeys(said) };
}

/** Each distinct sentence outside code and tables. */
function findSentences(passages: Passage[]): Found[] {
  // A block of code can span passages, so their breaks are marked and outlive it.
  const texts = passages
    .map(({ text }) => text.replaceAll('\f', ' '))
    .join('\n\f\n')
    .replace(FENCED_CODE, (code) => code.replace(/[^\f]+/g, ''))
    .split('\f');
  const found = new Map<string, Found>();
  texts.forEach((text, passage) => {
    for (const line of splitLines(text).map(withoutListMarker).filter(isProse)) {
      for (const original of splitLine(line)) {
        const unclosedLine = original === line && !endsSentence(line);
        if (!found.has(original)) found.set(original, { original, passage, unclosedLine });
      }
    }
  });
  return [...found.values()];
}

function isProse(line: string): boolean {
  const letters = line.replace(/[^\p{L}\p{M}]+/gu, '').length;
  return !CODE_LINE.test(line) && letters >= line.replaceAll(' ', '').length * 0.4;
}

export function withoutFillers(speech: string): string {
  return speech
    .replace(FILLERS, '')
    .replace(/^[a-z]+(?= )/, (word) => word.charAt(0).toUpperCase() + word.slice(1));
}
