import fc from 'fast-check';
import { expect, test } from 'vitest';
import { takeOptions } from '../../src/slack/input/instruction.ts';

const LINK = '<https://example.com/a--step>';
const LONG = 'The harbour was quiet and the boats were all tied up for the night. '.repeat(4).trim();

test('options are read before or after any input, with any dash', () => {
  const dash = fc.constantFrom('--', '—', '–', '――', 'ーー', '－－');
  const gap = fc.constantFrom(' ', '\n', '　', '\u00a0');
  const flag = fc.oneof(
    fc.integer({ min: 1, max: 5 }).map((step) => [`step ${step}`, { step }]),
    fc.integer({ min: 20, max: 300 }).map((words) => [`words=${words}`, { words }]),
    fc.constantFrom(
      ['lang ja', { language: 'ja' }],
      ['Lang French', { language: 'fr' }],
      ['private', { private: true }],
      ['step　４', { step: 4 }],
    ),
  );
  const flags = fc.array(fc.tuple(dash, flag), { maxLength: 3 });
  fc.assert(
    fc.property(
      flags,
      fc.constantFrom(LINK, LONG, 'あ'.repeat(120)),
      flags,
      gap,
      (before, input, after, space) => {
        const typed = (list) => list.map(([dashes, [text]]) => dashes + text);
        const options = Object.assign({}, ...[...before, ...after].map(([, [, meaning]]) => meaning));
        expect(takeOptions([...typed(before), input, ...typed(after)].join(space))).toEqual({
          options,
          rest: input,
        });
      },
    ),
    { seed: 20270102, numRuns: 300 },
  );
});

test.each([
  [`${LINK} in Japanese please`, { language: 'ja' }],
  [`${LINK} 日本語で`, { language: 'ja' }],
  [`これを英語で要約して ${LINK}`, { language: 'en' }],
  [`${LINK} in Japanese --lang en`, { language: 'en' }],
  [`${LINK} in detail`, {}],
  [`summarize --private this ${LINK}`, { private: true }],
  [`summarize this --private\n${LONG}`, { private: true }],
  [`${LINK} —thanks`, {}],
  [`${LINK} これ要約して--private`, { private: true }],
  [`${LINK} --privateで`, { private: true }],
  [`${LINK} --private, thanks`, { private: true }],
  [`${LINK} \`--private\``, { private: true }],
  [`${LINK} −−ｐｒｉｖａｔｅ`, { private: true }],
  [`${LINK} -private`, { private: true }],
  [`${LINK} --lang 英語で`, { language: 'en' }],
  [`${'あ'.repeat(120)}。--private`, { private: true }],
  [`summarize --private ${LONG}`, { private: true }],
  [`これ要約して --private --step 2 ${LONG}`, { private: true, step: 2 }],
  [`${LINK} a semi-private サーバーprivate matter`, {}],
  ['https://example.com/a/--private?b=--step', {}],
  [`${LINK} 英語で書かれた記事を日本語で要約して`, { language: 'ja' }],
  [`${LINK} it's in English, summarize in Japanese`, { language: 'ja' }],
  [`${LINK} 日本語に要約して`, { language: 'ja' }],
  [`Learning in Japanese\n${LONG}`, {}],
  [`${LONG} It was written in Japanese.`, {}],
])('%s means %j', (text, options) => {
  expect(takeOptions(text).options).toEqual(options);
});

test.each([
  `${LONG} Run it with --step 9 and --private to see. ${LONG}`,
  `—words fail me. ${LONG}`,
  `${LONG}\n--\nMaya`,
  `${LONG}\n--Maya`,
])('what only looks like an option stays in a long text', (text) => {
  expect(takeOptions(text)).toEqual({ options: {}, rest: text });
});

test.each([
  [`${LINK} --step 0`, 'from 1 to 5'],
  [`${LINK} --step`, 'from 1 to 5'],
  [`--step ${LINK}`, 'from 1 to 5'],
  [`${LINK} --words many`, 'from 20 to 300'],
  [`${LINK} --lang jp`, 'language code'],
  [`${LINK} --privat`, '--privat'],
  [`${LINK} —privat`, '—privat'],
  [`${LINK} ーーprivat`, 'privat'],
  [`${LINK} --Privat`, '--Privat'],
  [`${LINK} --step 2.5`, 'from 1 to 5'],
  [`--privat ${LONG}`, '--privat'],
  [`${LONG} --privat`, '--privat'],
])('%s is refused', (text, reason) => {
  expect(() => takeOptions(text)).toThrow(reason);
});

test.each([
  ['英語で要約して', { language: 'en' }],
  ['In Japanese, please:', { language: 'ja' }],
  ['Summarize this', {}],
])('“%s” above a long text is an instruction, and no part of it', (line, options) => {
  expect(takeOptions(`${line}\n${LONG}`)).toEqual({ options, rest: LONG });
});
