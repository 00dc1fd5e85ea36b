import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { extract } from '../../../src/sources/extract.ts';
import { MAX_LINES } from '../../../src/sources/limits.ts';

const read = (text, name?) => extract({ bytes: Buffer.from(text), name });
const clock = (seconds) => new Date(seconds * 1000).toISOString().slice(11, 23);
const vtt = (...cues) =>
  `WEBVTT\n\n${cues.map((text, index) => `${index + 1}\n${clock(index * 3)} --> ${clock(index * 3 + 3)}\n${text}\n`).join('\n')}`;
const srt = (...cues) =>
  vtt(...cues)
    .slice(8)
    .replaceAll('.000', ',000');
const turns = async (text) => (await read(text)).passages.map(({ speaker, text }) => [speaker, text]);

it("reads Teams' transcript as turns with speakers and times", async () => {
  const { kind, passages } = await read(readFileSync(new URL('fixtures/meeting.vtt', import.meta.url)));
  expect(kind).toBe('transcript');
  expect(passages).toHaveLength(7);
  expect(passages[3]).toEqual({
    speaker: 'Owen',
    text: 'Two ran aground in January. Dredging would cost 420,000 pounds and take about nine weeks.',
    place: { seconds: 27 },
  });
});

it.each([
  [
    "Zoom's names",
    vtt(
      'Ines Vale: One thing: the pier.',
      'Ines Vale: It leaks.',
      'owen hale (he/him), Deputy Harbour Master, Alderwick Port and Ferry Trust: Yes.',
    ),
    [
      ['Ines Vale', 'One thing: the pier. It leaks.'],
      ['owen hale (he/him), Deputy Harbour Master, Alderwick Port and Ferry Trust', 'Yes.'],
    ],
  ],
  [
    'names given only at a change',
    srt('Ines: The pier.', 'It leaks.', 'The plan is this: fix it.', 'Owen: Yes.'),
    [
      ['Ines', 'The pier. It leaks. The plan is this: fix it.'],
      ['Owen', 'Yes.'],
    ],
  ],
  [
    'a colon in speech',
    srt('We met at 10:30.', 'Result: nothing.', 'So we left.'),
    [[undefined, 'We met at 10:30. Result: nothing. So we left.']],
  ],
  [
    'a bracketed name among others',
    srt('田中：予算は', '佐藤：三百です', '佐藤：分けます', '（鈴木）反対です', '田中：はい'),
    [
      ['田中', '予算は'],
      ['佐藤', '三百です分けます'],
      ['鈴木', '反対です'],
      ['田中', 'はい'],
    ],
  ],
  [
    'bracketed names, two in a cue or on a line of their own',
    srt('（田中）賛成です\n(鈴木)反対です', '高すぎます', '【佐藤さん】\n保留です'),
    [
      ['田中', '賛成です'],
      ['鈴木', '反対です高すぎます'],
      ['佐藤さん', '保留です'],
    ],
  ],
  [
    'bracketed sounds',
    srt('（田中）賛成です', '（笑）本当です', '（足音）', '（小声で）多分'),
    [['田中', '賛成です （笑）本当です （足音） （小声で）多分']],
  ],
  ["Slack's dashes", vtt('- It was', '-5 outside.'), [[undefined, 'It was -5 outside.']]],
  [
    'Japanese',
    vtt('田中：来週の会議は', '田中：水曜日です。', '佐藤：はい。'),
    [
      ['田中', '来週の会議は水曜日です。'],
      ['佐藤', 'はい。'],
    ],
  ],
  [
    'two voices in a cue',
    vtt('<v.loud Ren&#233;e>Ready?</v> <v\u00a0Owen>R&amp;D is.'),
    [
      ['Renée', 'Ready?'],
      ['Owen', 'R&D is.'],
    ],
  ],
  [
    'styles, and a < that is none',
    srt('{\\an8}<i>Keep</i> <font color="red">x < 5</font> and y > 2'),
    [[undefined, 'Keep x < 5 and y > 2']],
  ],
  [
    'rolling lines',
    vtt(' \nwe<00:00:01.000><c> will</c>', 'we will\n ', 'we will\ngo ahead', 'go ahead\nin May'),
    [[undefined, 'we will go ahead in May']],
  ],
  ['a growing line', vtt('We will', 'We will go', 'We will go.'), [[undefined, 'We will go.']]],
  ['a number that only starts alike', vtt('It is 5', 'It is 50'), [[undefined, 'It is 5 It is 50']]],
  [
    'two people saying the same',
    vtt('<v A>Yes.', '<v B>Yes.'),
    [
      ['A', 'Yes.'],
      ['B', 'Yes.'],
    ],
  ],
  [
    'short times and no duration',
    'WEBVTT\n\nNOTE a remark\n\n0:1:5.0 --> 0:1:5.0\n<v A>Agreed.',
    [['A', 'Agreed.']],
  ],
  [
    'a byte-order mark and CRLF',
    `\ufeff${srt('Hello', 'there').replaceAll('\n', '\r\n')}`,
    [[undefined, 'Hello there']],
  ],
])('reads %s', async (_, text, expected) => {
  expect(await turns(text)).toEqual(expected);
});

it('knows a transcript under the wrong name, and a wrong file under its name', async () => {
  expect((await read(srt('Hello'), 'notes.txt')).kind).toBe('transcript');
  await expect(read('Not found', 'a.vtt')).rejects.toMatchObject({ code: 'damaged_document' });
});

it('refuses more lines than the limit', async () => {
  await expect(read(vtt('Hi') + '\n'.repeat(MAX_LINES))).rejects.toMatchObject({ code: 'too_many_lines' });
});

it('keeps every word once, in order and with its speaker, in passages of moderate length', async () => {
  const cue = fc.record({
    speaker: fc.constantFrom('Ines', 'Ines', 'Ines', '田中'),
    words: fc.integer({ min: 1, max: 40 }),
  });
  const property = fc.asyncProperty(
    fc.array(cue, { minLength: 1, maxLength: 40, size: 'max' }),
    fc.boolean(),
    async (cues, isZoom) => {
      const said = cues.map(({ speaker, words }, index) => ({
        speaker,
        text: Array.from({ length: words }, (_, word) => `w${index}x${word}`).join(' '),
      }));
      const file = vtt(
        ...said.map(({ speaker, text }) => (isZoom ? `${speaker}: ${text}` : `<v ${speaker}>${text}</v>`)),
      );
      const { passages } = await read(file);
      const words = (list) =>
        list.flatMap(({ speaker, text }) => text.split(' ').map((word) => speaker + word));
      expect(words(passages)).toEqual(words(said));
      for (const { text, place } of passages) {
        expect(text.split(' ').length).toBeLessThan(160);
        expect(place).toEqual({ seconds: Number.parseInt(text.slice(1), 10) * 3 });
      }
    },
  );
  await fc.assert(property, { seed: 11, numRuns: 40 });
});
