import fc from 'fast-check';
import { expect, test } from 'vitest';
import { intentOf } from '../../src/slack/input/intent.ts';

const LINK = '<https://example.com/a--step>';
const ENGLISH = [
  'The harbour was quiet and the boats were all tied up for the night. '.repeat(4).trim(),
  `Ferry fares to rise\n\n${'This week the council voted to raise fares by 4%, and it may do so again in May. '.repeat(3).trim()}`,
  `the meeting ran long\n${'we went over the budget line by line and nobody had the numbers for march\n'.repeat(3).trim()}`,
  `Acme, a privately held maker of ropes, sells in Japanese markets. ${'It has grown every year since the yard reopened. '.repeat(4)}The board asked Ann to summarize it.`,
];
const JAPANESE = [
  '港の工事は春に始まり、大きな船も岸壁に着けるようになった。'.repeat(5),
  `新しいフェリーが就航\n\n${'この記事では、町が導入した電気フェリーの費用と運航計画を紹介する。'.repeat(4)}市は英語で書かれた報告書をまとめた。`,
];
const [LONG] = ENGLISH;

const ask = (text) => intentOf({ text }, { botUser: 'UBOT' });
const optionsOf = (text) => ask(text).asked?.options ?? ask(text).kind;
const seeded = { seed: 20270102, numRuns: 1500 };

const maybe = (...choices) => fc.option(fc.constantFrom(...choices), { nil: ['', {}], freq: 2 });
const saying = (meaning, ...wordings) => wordings.map((wording) => [wording, meaning]);
const PRIVATE = { private: true };

const flag = maybe(
  ...saying(
    PRIVATE,
    '--private',
    '—private',
    '–private',
    '--Private',
    '-- private',
    'ーーprivate',
    '－－ｐｒｉｖａｔｅ',
  ),
  ...saying(PRIVATE, '--privat', '--pirvate', '--privately', '-private', '`--private`', '--private please'),
  ...saying(PRIVATE, '--private でお願いします', '--private=true', '--非公開'),
  ...saying({ step: 2, private: true }, '--step 2 and --private', '--private, --step=2'),
  ...saying({ step: 4 }, '--step 4', '—step　４'),
  ...saying({ focus: 'the fares' }, '--focus "the fares"', '--focus=“the fares”'),
);

const inEnglish = fc.tuple(
  maybe(...saying({}, 'Hi!', 'hey cod,', 'Hello there.', 'Good morning\n', 'hi :wave:\n')),
  maybe(...saying({}, 'please', 'Can you', 'could you please', 'pls', 'I’d like you to')),
  fc.constantFrom(
    ...saying(
      {},
      'summarize this',
      'Summarise the following',
      'summarize this article',
      'sum this up',
      'tldr this',
    ),
    ...saying({}, 'give me a summary of this', 'summarize', 'summerize this'),
  ),
  maybe(...saying({ language: 'ja' }, 'in Japanese', 'in japanese'), ['into French', { language: 'fr' }]),
  maybe(...saying({ words: 50 }, 'in 50 words', 'in about 50 words'), ['in two sentences', { words: 44 }]),
  maybe(...saying(PRIVATE, 'privately', 'just for me', 'in a DM', 'for my eyes only'), ['for me', {}]),
  maybe(...saying({}, 'please', 'thanks')),
);

const inJapanese = fc.tuple(
  maybe(...saying({}, 'お疲れさまです。', 'こんにちは！\n', 'すみません、')),
  maybe(...saying({}, '次の記事を', 'これ', 'この文章を', '以下を')),
  maybe(...saying(PRIVATE, '私だけに', 'こっそり', 'DMで', '非公開で')),
  maybe(...saying({ language: 'en' }, '英語で'), ['日本語で', { language: 'ja' }]),
  maybe(...saying({ words: 100 }, '260字で', '２６０文字以内で')),
  fc.constantFrom(
    ...saying(
      {},
      '要約して',
      '要約してください',
      '要約お願いします',
      '要約をお願いします',
      '要約してもらえますか',
    ),
  ),
);

const spoken = (parts, gap) => [
  parts
    .map(([wording]) => wording)
    .filter(Boolean)
    .join(gap),
  Object.assign({}, ...parts.map(([, meaning]) => meaning)),
];
const request = fc.oneof(
  fc.tuple(
    inEnglish.map((parts) => spoken(parts, ' ')),
    fc.constantFrom(': ', ':\n', '\n', '\n\n', '. ', '? ', ' '),
  ),
  fc.tuple(
    inJapanese.map((parts) => spoken(parts, '')),
    fc.constantFrom('。', '：', '\n', '。\n', '　'),
  ),
);

test('a request is told from its input, before or after it, however it is worded', () => {
  const input = fc.constantFrom(LINK, ...ENGLISH, ...JAPANESE);
  const layout = fc.constantFrom(
    'request flag input',
    'flag request input',
    'request input flag',
    'input request flag',
  );
  fc.assert(
    fc.property(request, flag, input, layout, ([[words, wishes], stop], [typed, option], given, order) => {
      // With neither a stop nor a capital, nobody could tell where this text starts.
      fc.pre(!(stop === ' ' && given === ENGLISH[2]));
      const parts = { request: words + stop, flag: `${typed}\n`, input: `${given}\n` };
      const intent = ask(order.replace(/(\w+) ?/g, (_, part) => parts[part]));
      expect(intent.asked.options).toEqual({ ...wishes, ...option });
      expect(intent.subjects).toMatchObject([given === LINK ? { kind: 'link' } : { text: given }]);
    }),
    seeded,
  );
});

test('a text with no request around it is kept whole, and sets nothing', () => {
  for (const text of [
    ...ENGLISH,
    ...JAPANESE,
    `—words fail me. ${LONG}`,
    `${LONG}\n--\nMaya`,
    `${LONG}\n--Maya`,
  ])
    expect(ask(text)).toMatchObject({ subjects: [{ text }], asked: { options: {} } });
});

test('--private at any word of a message never leaves it public', () => {
  const spelling = fc.constantFrom(
    '--private',
    '--PRIVATE',
    '--privte',
    '--privaet',
    '--private,',
    '(--private)',
    '－－private',
  );
  const message = fc.tuple(request, fc.constantFrom(LINK, ...ENGLISH, `${LONG} ${LINK}`));
  fc.assert(
    fc.property(message, spelling, fc.nat(), ([[[words], stop], given], typed, at) => {
      const parts = (words + stop + given).split(' ');
      expect(optionsOf(parts.toSpliced(at % (parts.length + 1), 0, typed).join(' '))).toMatchObject(PRIVATE);
    }),
    seeded,
  );
});

test.each([
  `Can you summarize this for me --private ${LONG}`,
  `${LONG} --private please`,
  `${LONG}—private`,
  `—private the harbour ${LONG}`,
  `${JAPANESE[0]}--private でお願いします`,
  `${LINK} これ要約して--private`,
  `${LINK} keep this between us`,
  `${LINK} DM me`,
  `privately ${LONG}`,
  `${LONG.slice(0, -1)} privately`,
  `could u summarise this? it's confidential\n${LONG}`,
  `${JAPANESE[0]}\n※社外秘です`,
  `${LINK} private`,
  `${LINK} don't post this in the channel`,
  `${LINK} チャンネルには投稿しないで`,
  `I got this from legal and nobody else should see it, so please answer privately.\n${LONG}`,
  `${LONG}\nPS just for me, it's about my contract`,
  `${LONG} Could you summarize that privately? ${LONG}`,
])('privacy is asked for in: %s', (text) => {
  expect(optionsOf(text)).toMatchObject(PRIVATE);
});

test.each([
  `Two buyers—private equity and a pension fund—bid. ${LONG}`,
  `—private equity is buying marinas. ${LONG}`,
  `${LINK} —private equity`,
  `${LONG}\n- private berths\n- Private Ryan's boat`,
  `${LINK} a semi-private matter`,
  `The minister privately admitted that the harbour plan had been costed wrongly from the start. ${LONG}`,
  `${LONG} Start the box with --privileged and see. ${LONG}`,
  'https://example.com/a/--private?b=--step',
])('privacy is not asked for in: %s', (text) => {
  expect(ask(text).asked.options.private).toBeUndefined();
});

test.each([
  ['in Japanese please', { language: 'ja' }],
  ['Japanese summary', { language: 'ja' }],
  ['in Deutsch', { language: 'de' }],
  ['Auf Deutsch bitte', { language: 'de' }],
  ['summarize the pricing auf Deutsch', { language: 'de', focus: 'the pricing' }],
  ['Deutsch', { language: 'de' }],
  ['en français, s’il vous plaît', { language: 'fr' }],
  ['en espanol por favor', { language: 'es' }],
  ['em português', { language: 'pt' }],
  ['in het Nederlands', { language: 'nl' }],
  ['на русском', { language: 'ru' }],
  ['用中文', { language: 'zh' }],
  ['한국어로', { language: 'ko' }],
  ['--lang français', { language: 'fr' }],
  ['--lang 中文', { language: 'zh' }],
  ['in Indonesia', { focus: 'in Indonesia' }],
  ['the stake in Deutsche Bank', { focus: 'the stake in Deutsche Bank' }],
  ['translate to Japanese', { language: 'ja' }],
  ['in Polish', { language: 'pl' }],
  ['english', { language: 'en' }],
  ['in plain English', { language: 'en' }],
  ['日本語でおk', { language: 'ja' }],
  ['和訳して', { language: 'ja' }],
  ['日本語要約', { language: 'ja' }],
  ['日本語で', { language: 'ja' }],
  ['日本語に要約して', { language: 'ja' }],
  ['英訳お願いします', { language: 'en' }],
  ['--lang jp', { language: 'ja' }],
  ['--lang 英語で', { language: 'en' }],
  ['in Japanese --lang en', { language: 'en' }],
  ['I need to polish my slides', {}],
  ['relevant to Japanese customers', { focus: 'relevant to Japanese customers' }],
  ['how it sells in Japanese markets', { focus: 'how it sells in Japanese markets' }],
  ['focus on its accuracy in Chinese', { focus: 'its accuracy in Chinese' }],
  ['中国語での性能に注目して', { focus: '中国語での性能' }],
  ['中国語で学習したモデルについて要約して', { focus: '中国語で学習したモデル' }],
  ['focus on the pricing', { focus: 'the pricing' }],
  [
    'summarize the pricing and limits in German, thanks!',
    { focus: 'the pricing and limits', language: 'de' },
  ],
  ['手法と限界を中心に', { focus: '手法と限界' }],
  ['日本語で手法を中心に要約して', { focus: '手法', language: 'ja' }],
  ['--focus rent and deposit --step 2', { focus: 'rent and deposit', step: 2 }],
  ['--focus 「料金」', { focus: '料金' }],
  ['have a look:', {}],
  ['fyi, worth a read :eyes: cc <@U2>', {}],
  ['what is this about?', {}],
  ['—thanks', {}],
  ['in 5000 words', { words: 300 }],
])('beside a link, “%s” means %j', (words, options) => {
  expect([optionsOf(`${LINK} ${words}`), optionsOf(`${words} ${LINK}`)]).toEqual([options, options]);
});

test.each([
  ['英語で書かれた記事を日本語で要約して', 'ja'],
  ["it's in English, summarize in Japanese", 'ja'],
  ['summarize this, it is written in German', undefined],
])('of the languages in “%s”, the summary’s is %s', (words, language) => {
  expect(optionsOf(`${LINK} ${words}`).language).toBe(language);
});

test.each([
  [`Hi team\n${LONG}`, {}],
  [`what's the gist of this?\n${LONG}`, {}],
  [`3行でまとめて ${LONG}`, { words: 66 }],
  [`In Japanese, please:\n${LONG}`, { language: 'ja' }],
  [`Hi! I got this from legal. Can you summarize it?\n${LONG}`, {}],
  [`Summarize this. Focus on the boats.\n${LONG}`, { focus: 'the boats' }],
  [`summarize this for my boss: ${LONG}`, {}],
  [`料金を中心に要約してください。${LONG}`, { focus: '料金' }],
  [`${LONG} summarize this in 30 words`, { words: 30 }],
  [`${LONG}\n\ntl;dr?`, {}],
  [`hey look --step 2 ${LONG}`, { step: 2 }],
])('%s gives the text alone', (text, options) => {
  const { subjects, asked } = ask(text);
  expect([subjects[0].text, asked.options]).toEqual([LONG, options]);
});

test.each([
  `Learning in Japanese\n${LONG}`,
  `${LONG} It was written in Japanese.`,
  `Focus on the customer\n${LONG}`,
  `Summary of the March meeting\n${LONG}`,
  `TL;DR we cut the fares by half. ${LONG}`,
  `${LONG} Please summarize the findings by Friday.`,
  `来週までに資料をまとめてください。${JAPANESE[0]}`,
  `${LONG} Run it with --step 9 and --force to see. ${LONG}`,
])('what only looks like a request stays in the text: %s', (text) => {
  const { subjects, asked } = ask(text);
  expect([subjects[0].text, asked.options]).toEqual([text, {}]);
});

test.each([
  [`${LINK} --step 0`, 'from 1 to 5'],
  [`${LINK} --step`, 'from 1 to 5'],
  [`--step ${LINK}`, 'from 1 to 5'],
  [`${LINK} --step 2.5`, 'from 1 to 5'],
  [`${LINK} --words many`, 'from 20 to 300'],
  [`${LINK} --lang klingon`, 'language code'],
  [`${LINK} --focus`, '--focus takes'],
  [`${LINK} --secret`, '--secret'],
  [`${LINK} -p`, '-p'],
  [`--dm ${LONG}`, '--dm'],
  [`${LONG} --quiet`, '--quiet'],
])('%s is refused', (text, reason) => {
  expect(ask(text).failure.message).toContain(reason);
});

test('no message makes the split throw or lose the middle of a text', () => {
  const piece = fc.constantFrom(
    '--',
    '—',
    'private',
    'step',
    ' ',
    '\n',
    ':',
    '。',
    'summarize',
    'this',
    '要約して',
    'in',
    '"',
    '~',
    '*',
    '<',
    LINK,
    '<@U1>',
  );
  const noise = fc.string({ unit: piece, maxLength: 12 });
  fc.assert(
    fc.property(noise, noise, (before, after) => {
      const { kind, subjects } = ask(`${before}\n${LONG} ${LONG} ${LONG}\n${after}`);
      if (kind !== 'refuse') expect(subjects[0].text).toContain(`${LONG} ${LONG} ${LONG}`);
    }),
    seeded,
  );
});

const PLEAS = [
  'before anyone else sees it',
  'anywhere but the channel',
  'don’t let her see',
  'whisper it to me',
  '1:1 please',
  'not in front of everyone',
  'keep it out of #general',
  'don’t broadcast it',
  'privatly',
  'prviate',
  'send me a DM',
  'send it to my DMs',
  'DM only',
  'dm pls',
  'only me',
  'just me',
  'not public',
  'not for the channel',
  'no one else should see this',
  'send it to me directly',
  'off the record',
  'secretly',
  'don’t want the team to see it yet',
  'keep it out of the channel',
  'I’d rather my boss didn’t know',
  'this is under NDA',
  'hide it from the others',
  'not for everyone',
];
const JAPANESE_PLEAS = [
  '共有不要',
  '個人宛で',
  'チャンネルへの投稿はお控えください',
  '全体には出さないでね',
  '個チャにちょうだい',
  '自分宛に',
  '伏せておいて',
  '公開しないで',
  '投稿しないで',
  '非公開',
  'プライベート',
  'privateで',
  'DMください',
  'DMして',
  '秘密で',
  '内々で',
  'コッソリ',
  '他の人に見られないように',
  'みんなには見せたくない',
  '私宛てに送って',
  '共有禁止',
  'オフレコで',
];

test.each([
  ...PLEAS.flatMap((plea) => [`summarize this, ${plea}:\n${LONG}`, `${LINK} ${plea}`]),
  ...JAPANESE_PLEAS.flatMap((plea) => [`${plea}、要約して\n${JAPANESE[0]}`, `${LINK} ${plea}`]),
])('any hint of privacy gets a private answer, and is no focus (%#)', (text) => {
  expect(optionsOf(text), text).toEqual(PRIVATE);
});

test.each([
  ...PLEAS.flatMap((plea) => [`${plea}\n${LONG}`, `${LONG}\n${plea}`, `${LONG}\nsummarise pls, ${plea}`]),
  ...JAPANESE_PLEAS.flatMap((plea) => [`${plea}\n${JAPANESE[0]}`, `${JAPANESE[0]}\n${plea}`]),
])('so does one on a line of its own, beside a text (%#)', (text) => {
  expect(optionsOf(text), text).toMatchObject(PRIVATE);
});

test.each([
  ['DM only pls, HR stuff', LONG],
  ['公開しないでください', JAPANESE[0]],
  ['hey cod can u give me the short version of this lol', LONG],
  ['これ3行でよろ', JAPANESE[0]],
])('“%s” is no part of the text after it', (request, text) => {
  expect(ask(`${request}\n${text}`).subjects).toMatchObject([{ text }]);
});

test.each([
  [`${LINK} focus on DMs`, { focus: 'DMs' }],
  [`${LINK} focus on pricing, and send me a DM`, { focus: 'pricing', private: true }],
  [`${LINK} secret rotation`, { focus: 'secret rotation' }],
  [`${LINK} 秘密鍵の扱いを中心に`, { focus: '秘密鍵の扱い' }],
  [`I don’t have time, summarize this: ${LINK}`, {}],
  [`Council will not publish the report\n${LONG}`, {}],
  [`${LONG}\n“I do not think that people will mind,” she said.`, {}],
  ...[
    'not too long please',
    'don’t make it too long',
    'tl;dr for me please, I’m in a meeting',
    'my boss sent this, too long to read lol',
    'summarize this for the team',
    'so the team doesn’t have to read it',
    'this is quietly a big deal',
    'happy new year!',
    '要点だけお願いします',
    'これ、ざっくり教えてください🙏',
    '急ぎではないです',
  ].map((words) => [`${LINK} ${words}`, {}]),
  [`${LINK} I’m in a meeting, pricing`, { focus: 'pricing' }],
  [`${LINK} I need to know the risks`, { focus: 'I need to know the risks' }],
  [`${LINK} focus on my team`, { focus: 'my team' }],
  [`${LINK} Phase I results`, { focus: 'Phase I results' }],
  [`${LINK} for investors`, { focus: 'for investors' }],
  [`${LINK} AI`, { focus: 'AI' }],
  [`${LINK} 料金`, { focus: '料金' }],
  [`${LINK} in Japanese for Yuki please`, { language: 'ja' }],
  [`${LINK} in Japanese so Yuki can read it`, { language: 'ja' }],
  [`${LONG} The crew have only one request, which is to please wipe it.`, {}],
  [`${LONG} No public holiday is given when the day falls on a Saturday, as it does this year.`, {}],
  [`summarize both ${LINK}`, {}],
  [`${LINK} in JP`, { language: 'ja' }],
  [`${LINK} にほんごで`, { language: 'ja' }],
  [`${LINK} 2 sentences`, { words: 44 }],
  [`${LINK} step 5`, { step: 5 }],
])('the words around an input are taken for what they are (%#)', (text, options) => {
  expect(optionsOf(text), text).toEqual(options);
});
