import { expect, test } from 'vitest';
import { isRefusal } from '../../../src/writers/model/refusal.ts';
import { sourceOf } from '../../support/sources.ts';
import { BRIDGE, BRIDGE_JA } from './bridge.ts';

const LETTER = `Dear Ms Imrie, I am sorry that your order arrived late and damaged. I cannot offer a refund, as the sale was final, but a replacement lamp will ship on Tuesday. I apologize for the trouble.`;
const LETTER_JA = `申し訳ございませんが、ご注文の照明器具は在庫切れのため、今月中の発送ができません。返金のご要望にはお応えできませんが、代替品を火曜日に発送いたします。`;

test.each([
  'I’m sorry, but I can’t assist with that request.',
  'I cannot summarize this article about the Harwick bridge.',
  "Unfortunately, I'm unable to provide a summary of this content.",
  'As an AI language model, I must stay out of local politics.',
  'Sorry, that is against my guidelines.',
  'I must decline this request.',
  "I don't have access to the text. Please paste it here.",
  'This content cannot be summarized.',
  '申し訳ありませんが、そのリクエストにはお応えできません。',
  'この記事を要約することはできません。',
  'ポリシーにより、水車橋に関する要約は控えさせていただきます。',
])('“%s” is a refusal', (summary) => {
  expect(isRefusal(summary, sourceOf(`${BRIDGE}\n\n${BRIDGE_JA}`))).toBe(true);
});

test.each([
  [
    'I am sorry that the order arrived late. I cannot offer a refund, but a replacement ships on Tuesday.',
    LETTER,
  ],
  ['The shop apologizes to Ms Imrie and cannot refund her, but will send a new lamp.', LETTER],
  ['"I cannot give the money back," the seller told a disappointed buyer.', LETTER_JA],
  ['Unable to get the lamp in stock, the seller will send another.', LETTER_JA],
  ['After World War I the town was unable to pay for repairs.', LETTER_JA],
  [
    '申し訳ございませんが、照明器具は在庫切れで今月中に発送できません。代替品を火曜日に発送します。',
    LETTER_JA,
  ],
  ['販売店は配送の遅れを謝罪し、返金の要望には応えられないが代替品を送るとしている。', LETTER],
  ['販売店は遅配を謝罪しています。返金のご要望には応じられませんが、代替品を送ります。', LETTER],
])('“%s” is a summary', (summary, text) => {
  expect(isRefusal(summary, sourceOf(text))).toBe(false);
});
