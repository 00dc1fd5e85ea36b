import { expect, test } from 'vitest';
import { toSource } from '../../src/sources/extracted.ts';
import { joinPassages, sourceText, toPassages } from '../../src/sources/passages.ts';

test('a source of very many paragraphs has fewer passages, and the same text', async () => {
  const text = Array.from({ length: 70_000 }, (_, at) => `Row ${at}`).join('\n\n');
  const source = await toSource({ passages: toPassages(text) });
  expect(source.passages).toHaveLength(23_334);
  expect(sourceText(source)).toBe(text);
});

test('passages are never joined across pages or with a speaker’s', () => {
  const on = (page, text) => ({ text, place: { page } });
  const said = { text: 'd', speaker: 'Ann', place: { page: 2 } };
  expect(joinPassages([on(1, 'a'), on(1, 'b'), on(2, 'c'), said, on(2, 'e')], 1)).toEqual([
    on(1, 'a\n\nb'),
    on(2, 'c'),
    said,
    on(2, 'e'),
  ]);
});
