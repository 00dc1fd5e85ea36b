import { parseTextStream } from 'media-captions';
import { Failure } from '../../../failure.ts';
import { checkLines } from '../../size.ts';
import { parseMarkup, textOf } from '../markup.ts';

/** What one voice says in one caption. */
export interface Cue {
  seconds: number;
  speaker?: string;
  lines: string[];
}

const TIMING = /^(?:(\d{1,2}):)?(\d{1,2}):(\d{1,2})(?:[.,]\d+)?\s*-->/;
const VOICE = /<v(?:\.[^\s<>]*)?\s([^<>]*)>/;
const FURIGANA = /<rt>[^<]*/g;
/** WebVTT's tags and word times, and the tags and position codes that SRT files carry. Any other `<` is speech. */
const TAG = /<\/?(?:[cibuv](?:\.[^\s<>]*)?|(?:lang|font)(?: [^<>]*)?|ruby|rt)>|<[\d:.]{9,12}>|\{\\[^{}]*\}/g;

/** The cues of a WebVTT or SRT file. The SRT parser reads both, since it passes over whatever is not a cue. */
export async function parseCues(text: string): Promise<Cue[]> {
  // Each voice in a cue costs as much as a line.
  checkLines(text.replace(/\r\n?|<v\b/g, '\n'));
  const lines = regularLines(text);
  // Given a whole text, the parser queues every line at once, which takes quadratic time.
  const stream = new ReadableStream<string>({
    pull(controller) {
      const { done, value } = lines.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
  });
  const { cues } = await parseTextStream(stream, { type: 'srt' });
  if (cues.length === 0 && !/^\s*WEBVTT.*\s*$/.test(text)) throw new Failure('damaged_document');
  return cues.flatMap((cue) => splitVoices(cue.text, cue.startTime));
}

/**
 * The parser silently drops a cue that has no duration, whose time Teams wrote as `0:1:5.0`, or that YouTube opened
 * with an empty line. So every cue goes to it in one shape, with an end that is never used.
 */
function* regularLines(text: string): Generator<string> {
  let isCueEmpty = false;
  for (const written of text.split(/\r\n?|\n/)) {
    const line = written.trim();
    const start = line.match(TIMING)?.slice(1);
    if (start) yield* ['', `${start.map((part = '0') => part.padStart(2, '0')).join(':')} --> 99:59:59`];
    else if (!isCueEmpty || line || !written) yield line;
    isCueEmpty = start !== undefined;
  }
}

function splitVoices(text: string, seconds: number): Cue[] {
  const pieces = ['', ...text.split(VOICE)];
  const cues: Cue[] = [];
  for (let index = 0; index < pieces.length; index += 2) {
    const speech = decodeEntities(pieces[index + 1]?.replace(FURIGANA, '').replace(TAG, '') ?? '');
    const lines = speech.split('\n').flatMap((line) => line.trim() || []);
    if (lines.length > 0)
      cues.push({ seconds, speaker: decodeEntities(pieces[index] ?? '').trim() || undefined, lines });
  }
  return cues;
}

function decodeEntities(text: string): string {
  return text.includes(';') ? textOf(parseMarkup(text.replaceAll('<', '&lt;'), 'html')) : text;
}
