import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readDrafts } from '../../../src/writers/model/reply.ts';
import { chainReply } from '../../support/model-server.ts';

const step = { missing: ['Harwick'], summary: 'Harwick votes.' };
const json = chainReply([step]);

test.each([
  ['a code fence and chatter', `Here is the "chain" {as asked}:\n\`\`\`json\n${json}\n\`\`\`\nEnjoy!`],
  ['an echo of the shape', `The shape is {"steps":[{"missing":["..."],"summary":"..."}]}, so: ${json}`],
  ['indentation', JSON.stringify({ steps: [step] }, null, 2)],
  ['a bare list with its keys swapped', '[{"summary":"Harwick votes.","missing":["Harwick"]}]'],
  ['entities in one string', '{"missing":"Harwick;","summary":"Harwick votes."}'],
  ['a raw line break and a trailing comma', '{"missing":["Harwick"],"summary":"Harwick\nvotes.",}'],
  ['a next step that has not closed', `${json.slice(0, -2)},{"missing":["Mill"],"summary":"The Mill`],
  ['a step with unescaped quotes', `[{"summary":"She said "no" twice."},${JSON.stringify(step)}]`],
  ['a step that is not text', `[{"summary":null},{"summary":" "},${JSON.stringify(step)}]`],
])('a step is read despite %s', (_, reply) => {
  expect(readDrafts(reply)).toEqual([step]);
});

test('any beginning of a reply gives whole summaries only, whatever they quote', () => {
  const piece = fc.constantFrom('"', '\\', '{', '}', ',', '"summary":"x"', '橋', '😀');
  const summary = fc.array(piece).map((pieces) => `a${pieces.join('')}`);
  const property = fc.property(
    fc.array(summary, { minLength: 1, maxLength: 5 }),
    fc.nat(),
    (summaries, at) => {
      const reply = chainReply(summaries.map((text) => ({ missing: [text], summary: text })));
      const read = (text: string) => readDrafts(text).map((draft) => draft.summary);
      const early = read(reply.slice(0, at % reply.length));
      expect(early).toEqual(summaries.slice(0, early.length));
      expect(read(reply)).toEqual(summaries);
    },
  );
  fc.assert(property, { seed: 3 });
});
