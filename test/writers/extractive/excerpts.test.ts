import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { stepAt } from '../../../src/density/chain.ts';
import { chainSchema } from '../../../src/density/chain-schema.ts';
import { readPassages, readText } from '../../../src/sources/read.ts';
import { extractiveWriter } from '../../../src/writers/extractive/writer.ts';

const fixture = (name) => readFileSync(new URL(`fixtures/${name}.txt`, import.meta.url), 'utf8');

async function write(source) {
  const { value } = await extractiveWriter.write(await source, {}).next();
  return chainSchema.parse(value);
}

const placeOf = (at) => ({
  message: `https://example.slack.com/archives/C1/p${at}`,
  time: '2027-03-05 14:30',
});
const thread = (messages) =>
  readPassages({
    kind: 'conversation',
    passages: messages.map(([speaker, text], at) => ({ speaker, text, place: placeOf(at) })),
  });

const OFFSITE = [
  ['Maya', 'We need a city for the March offsite. Barcelona and Berlin both have room for 40 people.'],
  ['Theo', 'Barcelona has the better weather, and the hotel by the beach quoted 21,000 euros.'],
  ['Maya', 'Fine, I will book Barcelona.'],
  ['Yuki', 'is anyone else hungry'],
  ['Priya', 'That is the week of the phone congress, so flights to Barcelona cost three times as much.'],
  ['Theo', 'oh no'],
  ['Priya', 'Half of us can reach Berlin by train, and the venue there quoted 18,500 euros.'],
];

test('a pasted chat gets five steps of one length, each denser, with the decision and the ending', async () => {
  const { steps, layout } = await write(readText(fixture('thread')));
  expect(layout).toBe('lines');
  expect(steps).toHaveLength(5);
  expect(steps[2].summary).toMatch(/^Priya Nair: Checkout .*^Tom Becker: So the root cause/ms);
  steps.forEach(({ summary, sources, entities, added, words }, at) => {
    expect(summary).toBe(sources.map(({ sentence }) => sentence).join('\n'));
    expect(summary).toMatch(/^Priya Nair: OK, we decided to roll back .*^Priya Nair: About 1,200 orders/ms);
    expect(summary).not.toMatch(/pool\.acquire|\+1/);
    expect(entities).toBeGreaterThan(steps[at - 1]?.entities ?? -1);
    expect(Math.abs(words - steps[2].words)).toBeLessThanOrEqual(steps[2].words / 5);
    for (const entity of added) expect(summary).toContain(entity);
  });
});

test('lines are whole messages in order, each with its place, and a gap stands wherever one is left out', async () => {
  const messages = [...OFFSITE, ['Maya', 'Berlin it is.'], ['Theo', 'thanks!']];
  const lines = messages.map((message) => message.join(': '));
  for (const { sources } of (await write(thread(messages))).steps) {
    const quoted = new Set(sources.map(({ support }) => support[0]));
    const expected = lines.flatMap((line, at) => {
      if (quoted.has(line)) return { sentence: line, support: [line], places: [placeOf(at)] };
      return at === 0 || quoted.has(lines[at - 1]) ? { sentence: '…', support: [] } : [];
    });
    expect(sources).toEqual(expected);
    expect(sources.length).toBeLessThan(messages.length);
  }
});

test.each([
  ['a few words', ['Berlin it is.', 'thanks all, have a good weekend'], 'Berlin it is.'],
  [
    'no telling word, but others act on it',
    ['Berlin, by train, at the cheaper venue.', 'I’ll sign by Friday', 'my cat just sat on the keyboard'],
    'Berlin, by train',
  ],
  [
    'a late change of mind',
    [
      'OK, we decided on the Berlin venue, since the train is cheaper than flights to Barcelona.',
      'on it, I’ll book today',
      'Scrap that, Lisbon.',
      'my cat just sat on the keyboard',
    ],
    'Scrap that, Lisbon.',
  ],
  ['the answer to a last question', ['Shall we just take the Berlin one?', 'yes'], 'Berlin one?\nTheo: yes'],
])('every step has the outcome when it is %s', async (_, ending, outcome) => {
  const replies = ending.map((text, at) => [at % 2 === 0 ? 'Maya' : 'Theo', text]);
  for (const { summary } of (await write(thread([...OFFSITE, ...replies]))).steps)
    expect(summary).toContain(outcome);
});

test('a Japanese thread ends on its ruling, though the plan that it replaced sounds more like one', async () => {
  const source = thread([
    ['佐藤', '新年会の会場を決めたいです。駅前の居酒屋と、会社の食堂が候補です。参加は35名の予定です'],
    ['鈴木', '駅前の居酒屋にしましょう'],
    ['高橋', '了解です'],
    ['田中', '居酒屋に電話したところ、個室は20名までだそうです'],
    ['高橋', '食堂なら50名入れて、ケータリングは1人3000円くらいです'],
    ['鈴木', '会場は食堂、料理はケータリングで。'],
    ['高橋', '金曜までに見積もりを取ります'],
    ['佐藤', 'ありがとうございます！'],
  ]);
  const { summary } = stepAt(await write(source), 3);
  expect(summary).toMatch(/鈴木: 会場は食堂、料理はケータリングで。\n高橋: 金曜までに見積もりを取ります\n…$/);
});

test('a long turn is quoted in part, on one line that shows where it was cut', async () => {
  const passages = [{ speaker: 'Ines', text: fixture('transcript'), place: { seconds: 5 } }];
  const { sources } = stepAt(await write(readPassages({ kind: 'transcript', passages })), 3);
  expect(sources).toMatchObject([{ places: [{ seconds: 5 }] }]);
  expect(sources[0].sentence).toMatch(/^Ines: .*… We decided to roll out scanners/);
});

test.each([
  ['a changelog', 'fix: close the pool\nfeat: add a flag\nfix: trim names\nfeat: read slides'],
  ['a form', 'Venue: Berlin\nBudget: 18,500 euros\nGuests: 40\nMonth: March'],
])('%s is not taken for a chat', async (_, text) => {
  expect(await readText(text)).toMatchObject({ kind: 'document', passages: [{ text }] });
});

test.each([
  ['closing formalities give way to its subject', 'Could somebody switch the projector off, please', false],
  ['a short last ruling is kept', 'Berlin it is.', true],
])('in long talk, %s', async (_, last, isShown) => {
  const rounds = Array.from({ length: 8 }, (_, round) =>
    OFFSITE.map(([speaker, text]) => [speaker, text.replace('40', `${40 + round}`)]),
  );
  const { summary } = stepAt(await write(thread([...rounds.flat(), ['Maya', last]])), 3);
  expect(summary.includes(last)).toBe(isShown);
});
