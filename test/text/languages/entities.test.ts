import { expect, test } from 'vitest';
import { loadLanguage } from '../../../src/text/language.ts';
import { textOfSpan } from '../../../src/text/span.ts';

test.each([
  ['en', "Mara Lindqvist's firm paid $200 on August 30, 1942.", 'Mara Lindqvist|$200|August 30, 1942'],
  [
    'en',
    'They saw John F. Kennedy. Okafor saw the Bank of England.',
    'John F. Kennedy|Okafor|Bank of England',
  ],
  ['en', "Researchers say they've tested Apollo 11 for two months, up 15%.", 'Apollo 11|two months|15%'],
  ['en', 'Constructor calls are slow. Nothing else is.', ''],
  [
    'ja',
    '😀森田直子市長は4月12日、経済産業省でOpenAIに3億円を払った。',
    '森田直子|4月12日|経済産業省|OpenAI|3億円',
  ],
  ['ja', '一部の利用者は一時、ログインできなかった。', ''],
  ['fr', 'Hier, Marie Dupont a vendu 1,5 tonne à Lyon. Elle est contente.', 'Marie Dupont|1,5|Lyon'],
  ['de', 'Die Regierung gibt der NATO 20 Panzer.', 'NATO|20'],
  ['zh', '该公司与Google合作了3年。', 'Google|3'],
])('the entities in the %s text %j are found', async (language, text, entities) => {
  const found = (await loadLanguage(language)).tag(text).entities;
  expect(found.map((span) => textOfSpan(text, span)).join('|')).toBe(entities);
});
