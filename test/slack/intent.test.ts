import { expect, test } from 'vitest';
import { intentOf, intentOfShortcut } from '../../src/slack/input/intent.ts';
import { messageSchema } from '../../src/slack/input/message.ts';

const LONG = 'The harbour was quiet and the boats were all tied up for the night. '.repeat(4).trim();
const LINK = '<https://example.com/a>';
const DOMAIN = '<http://example.com|example.com>';
const screenshot = { id: 'F1', mimetype: 'image/png' };
const report = { id: 'F2', mimetype: 'application/pdf' };
const drive = { id: 'F3', mimetype: 'application/vnd.google-apps.document', mode: 'external' };
const deleted = { id: 'F4', mode: 'tombstone' };

const messageOf = (fields) => messageSchema.parse({ ts: '2.000001', ...fields });
function meaning({ kind, job, subjects, asked, failure }) {
  if (kind !== 'job') return failure?.code ?? kind;
  if (job !== 'summary' || asked.isRemark) return asked.isRemark ? 'remark' : job;
  return subjects.map((subject) => subject.id ?? subject.kind).join();
}
const said = (text, setting) => intentOf(messageOf({ text }), { botUser: 'UBOT', ...setting });

test.each([
  ['text', { text: LONG, files: [screenshot] }],
  ['link', { text: LINK, files: [screenshot] }],
  ['F2', { text: LONG, files: [screenshot, report] }],
  ['F1', { text: '', files: [deleted, screenshot] }],
  ['text', { text: LONG, files: [drive, deleted] }],
  ['F3', { files: [drive] }],
  ['link', { text: DOMAIN }],
  ['link', { text: `${LINK} is about ${DOMAIN} ${LINK}` }],
  ['link', { text: `${LONG} ${LINK}` }],
  ['link', { text: `This article is worth reading. ${LONG} ${LONG} ${LONG} ${LINK}` }],
  ['text', { text: `${LONG} ${LONG} ${LINK} ${LONG}` }],
  ['text', { text: `summarize this email: ${LONG} ${LINK}` }],
  ['link', { text: `summarize the link\n${LONG} ${LONG} ${LINK} ${LONG}` }],
  ['text', { text: `${LONG} ${DOMAIN}` }],
  ['text', { text: 'fyi', attachments: [{ is_share: true, text: LONG }] }],
  [
    'link',
    { text: LINK, attachments: [{ from_url: 'https://example.com/a', text: `${LONG} ${LONG} ${LONG}` }] },
  ],
])('%s is meant by %j, sent or picked from its menu', (expected, fields) => {
  expect(meaning(intentOf(messageOf(fields), { botUser: 'UBOT' }))).toBe(expected);
  expect(meaning(intentOfShortcut(messageOf(fields), 'UBOT'))).toBe(expected);
});

test.each([
  ['conversation', { text: LONG, reply_count: 3, thread_ts: '2.000001' }],
  ['conversation', { text: `${LONG} ${LINK}`, reply_count: 3, thread_ts: '2.000001' }],
  ['link', { text: LINK, reply_count: 3, thread_ts: '2.000001' }],
  ['conversation', { text: 'agreed', thread_ts: '1.000001' }],
  ['text', { text: LONG, thread_ts: '1.000001' }],
])('in a thread, the menu means %s on %j', (expected, fields) => {
  expect(meaning(intentOfShortcut(messageOf(fields), 'UBOT'))).toBe(expected);
});

const each = (table) =>
  Object.entries(table).flatMap(([expected, texts]) => texts.map((text) => [expected, text]));

test.each(
  each({
    conversation: [
      'thread',
      'summarize this discussion',
      `what did this thread say about ${DOMAIN}?`,
      'このスレッドを要約して',
      'この議論をまとめて',
      'catch me up',
      'summarize what people said',
      'summarize everything above',
      'ここまでまとめて',
      'みんなの意見をまとめて',
    ],
    link: [DOMAIN],
    earlierFile: [
      'summarize the file above',
      'the file just posted',
      'summarize that pdf',
      'tldr the pdf Theo shared',
      'さっきのファイルを要約して',
    ],
    topic: [
      '',
      'summarize this',
      'please',
      '日本語で',
      '--words 40',
      'shorter',
      'Thanks! Can you make it shorter?',
      'もっと短く',
      'what about in Japanese?',
      'can you focus on the cost?',
      '費用を中心に',
      'もう少し短くできますか？',
      '英語でもお願いできますか',
      'ちょっと長いかな',
      'could you do it in Japanese too?',
      'hmm, a bit too long',
    ],
    question: [
      'how much did it cost?',
      'who pays',
      'do I need a ticket? in Japanese please',
      '私も対象ですか',
      'what happened to the old ferry?',
      'is the summary right about the price?',
      'what does the summary leave out?',
      '要約にある金額は税込み？',
      'can you tell me who paid',
      'whats the battery size',
      'can it run in a storm',
      '誰が払ったか知りたい',
      'thanks! and the battery?',
      'why is it shorter than the old route?',
      'tell me about the battery',
      '費用はいくら？',
      '費用について教えて',
      `does it mention ${DOMAIN}?`,
    ],
    nothing: [
      'thanks!',
      'Thank you so much :pray:',
      ':+1:',
      '👍',
      'nice one, really useful',
      'ありがとうございます！',
      '助かりました',
      'ok',
      'なるほど',
      'thanks for the summary',
      'great summary!',
      '要約ありがとう',
    ],
    remark: ['that boat looks ugly'],
    removal: [
      'delete',
      'please delete this',
      'delete this pls',
      'oops wrong link, please delete this',
      'すみません、間違えたので消してください',
      'remove the summary',
      '削除',
      '削除お願いします',
      'この要約を消してください',
    ],
    help: ['help', 'what can you do?'],
  }),
)('in a thread, %s is meant by “@cod %s”', (expected, text) => {
  expect(meaning(said(`<@UBOT> ${text}`, { threadTs: '1.000001' }))).toBe(expected);
});

test.each(
  each({
    help: [
      'hi',
      'Hello!',
      'what can you do?',
      'hey, how do I use you',
      'ヘルプ',
      'こんにちは',
      '何ができるの？',
      '--help',
      '?',
      'summarize',
    ],
    nothing: ['thanks', 'ありがとう'],
    lastCard: ['shorter', 'in Japanese please', 'focus on the cost', 'summarize the part about March'],
    removal: ['delete', '消して'],
    earlierPost: ['summarize the link above', '↑これ要約して'],
    setting: [
      'digest <#C1> weekdays 9am',
      'send me a digest every morning at 9',
      'stop digest',
      'unwatch please',
    ],
    question: ['how much did it cost?', 'what happened on Tuesday?'],
    too_short: ['The ferry is late again today.'],
    not_in_thread: ['thread'],
  }),
)('in a DM, %s is meant by “%s”', (expected, text) => {
  expect(meaning(said(text, { isDm: true }))).toBe(expected);
});

test.each([
  ['who owns the contract in this thread?', { focus: 'who owns the contract' }],
  ['このスレッドで予算はいくら？', { focus: '予算はいくら' }],
  ['what is this thread about?', {}],
  [`this thread${' .'.repeat(19_000)} in Japanese`, { language: 'ja' }],
])('a question about the thread itself leads its summary (case %#)', (text, options) => {
  const { subjects, asked } = said(text, { threadTs: '1.000001' });
  expect(subjects).toEqual([{ kind: 'conversation', ts: '1.000001' }]);
  expect(asked.options).toEqual(options);
});
