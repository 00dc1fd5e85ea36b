import { describe, expect, test } from 'vitest';
import { findUnsupported, gatherEvidence } from '../../src/text/grounding.ts';
import { loadLanguage } from '../../src/text/language.ts';

type Case = [source: string, summary: string, unsupported: string[]];

function cases(from: string, to: string, table: Case[]): void {
  test.each(table)('given %j, %j lacks support for %j', async (source, summary, unsupported) => {
    const tagged = (await loadLanguage(to)).tag(summary);
    expect(findUnsupported(summary, to, tagged, gatherEvidence(source, from))).toEqual(unsupported);
  });
}

describe('English names', () => {
  cases('en', 'en', [
    ['Mara Lindqvist leads it.', 'It is led by Mara Okafor of Zenith Labs.', ['Okafor', 'Zenith Labs']],
    ['Mara Lindqvist leads it.', 'Okafor leads it.', ['Okafor']],
    ['Mr Johnson spoke.', 'They heard Mr Johnston.', ['Johnston']],
    ['They met on Monday in May.', 'They met on Friday in June.', ['Friday', 'June']],
    ['José Núñez flew from Italy to France.', "The Italians cheered Jose Nunez's French trip.", []],
    ['The World Health Organization and the EU met.', 'The WHO met the European Union.', []],
    ['Christopher Wu is chief executive in the United States.', 'The American CEO is Chris Wu.', []],
    ['Sales were up and people complained.', 'Revenue grew. Feedback was harsh. Observability helped.', []],
    ['The town paid for it.', 'Amazon paid for it. Latency fell.', ['Amazon']],
    ['Halvorsen Marine built it in Bergen.', 'They thanked Mayor Hal Berg.', ['Mayor Hal Berg']],
    ['Christopher Wu met Ana Diaz.', 'They met Chris Diaz.', ['Chris']],
    ['Mara Lindqvist spoke.', 'The CEO and the CFO spoke.', ['CEO', 'CFO']],
    ['Our chief financial officer read the pull request.', 'The CFO read the PR.', []],
    ['clubs in belgium and west europe', 'They are Belgian and Western European clubs.', []],
    ['It shipped.', 'Rollout began. Uptime held. Redeploy it. They sold plates Rare books went too.', []],
    [
      'Ana Okafor Jr. beat her father.',
      'She beat Okafor Sr. and is heir of Okafor Current holder of it.',
      [],
    ],
    ['Ana Okafor won.', 'Fans of Ana Swift say so.', ['Swift']],
    ['draft by fri, review on wed', 'The draft is due on Friday and the review on Wednesday.', []],
    ['we sat in the sun', 'They met on Saturday or Sunday.', ['Saturday', 'Sunday']],
    ['Due 2031-03-14.', 'It is due on March 14, 2031.', []],
  ]);
});

describe('English numbers', () => {
  cases('en', 'en', [
    ['It sold 1,200 units in five days.', 'It sold 1200 units in 5 days.', []],
    ['It sold 1,200 units in 5 days.', 'It sold 1,300 units in six days.', ['1,300', 'six']],
    ['It cost $1.2 million.', 'It cost $1.2 billion.', ['1.2 billion']],
    ['It rose 1.5%.', 'It rose 15%.', ['15']],
    ['There were 1,234,567 votes.', 'There were 1.2 million votes.', []],
    ['There were 1,234,567 votes.', 'There were 1.4 million votes.', ['1.4 million']],
    ['It costs 5 to 10 million.', 'It costs at least 5 million.', []],
    ['It ran in 2014-15 at 3.30pm.', 'It ran in 2015 at 15:30.', []],
    ['Half came third.', 'Some 50% came 3rd, with 3 prizes.', ['3']],
    ['Ana and Bo use version 4.1.2.', 'The two use version 4.1.3.', ['4.1.3']],
    ['They use version 4.1.2.', 'They use v4.1.2, a 4.1 release.', []],
    ['They use version 1.12.0.', 'They use version 11.2.0.', ['11.2.0']],
    ['Precision was 0.8, and 35% failed.', 'Precision was 80%, with 0.35 failing and 8% lost.', ['8']],
    ['We tried Redis, Kafka and Nats.', 'They tried three queues, for three days.', ['three']],
    ['We tried Redis, Kafka and Nats.', 'They tried three queues.', []],
    ['We tried Redis, Kafka and Nats.', 'They tried five queues.', ['five']],
    ['We tried Redis, Kafka and Nats.', 'The fire killed three people.', ['three']],
    ['Risks:\n\n- cost\n\n- delay\n\n- churn\n\n- fraud', 'It names four risks.', []],
    ['It is about cats. Dogs too. So are birds.', 'It has three topics: cats, dogs and birds.', []],
    ['Cats purr. Dogs bark. Birds sing.', 'The article covers three animals.', []],
    ['It took 10⁶ steps at 3 × 10⁻⁴.', 'It took 1 million steps, or 10^6, at 0.0003.', []],
    ['It took 10⁶ steps.', 'It took 106 steps, or 10⁹.', ['106', '10⁹']],
    ['It took 106 steps in 10 days.', 'It took 10⁶ steps.', ['10⁶']],
    ['It emits CO₂ in 450² towns.', 'It emits CO2 in 450 towns.', []],
    ['The model is GPT-4 on an A100.', 'It runs GPT-5 on an A100.', ['5']],
  ]);
});

describe('figures as speakers say them', () => {
  cases('en', 'en', [
    ['about twelve fifty Euro for two point five kilos', 'It is 12.50 for 2.5 kg, not 12.60.', ['12.60']],
    ['we sold twelve fifty at twelve euros ninety nine', 'They sold 1,250 at €12.99.', []],
    ['it scored ninety one point two percent', 'It scored 91.2%, or 0.912, not 91.3.', ['91.3']],
    ['we raised two point five million', 'They raised $2.5 million, not 5 million.', ['5 million']],
    ['we raised two point five million', 'They raised two point five million.', []],
    ['They raised $2.5 million.', 'They raised two point five million.', []],
    ['one point two five billion, or three point one four', 'It is 1.25bn, or 3.14.', []],
    ['from nineteen oh five to twenty twenty-four', 'It ran from 1905 to 2024, not 2025.', ['2025']],
    ['since two thousand and five', 'It has run since 2005.', []],
    ['under point oh five, or zero point three', 'It is under 0.05, or 0.3.', []],
    ['a four oh four in version two point one point three', 'Version 2.1.3 gives a 404.', []],
    ['two and a half million, twelve and a half each', 'It is 2.5 million, at 12.50 each.', []],
    ['half a million, then a million and a half', 'It went from 500,000 to 1.5 million.', []],
  ]);
});

describe('Japanese', () => {
  cases('ja', 'ja', [
    ['田中氏は大阪で１万２０００人に会った。', '田中氏は大阪で12,000人に会った。', []],
    ['田中氏は大阪で1万2000人に会った。', '佐藤氏は福岡で三万人に会った。', ['佐藤', '福岡', '三万']],
    ['アメリカで令和6年に3割増えた。', '米国で2024年に30%増えた。', []],
    ['経済産業省が調べた。', '農林水産省が調べた。', ['農林水産省']],
    ['多くの客が待った。', '一部の客は十分な説明がないまま数十分待ち、店員も一時困った。', []],
    ['フェイエノールトはサッカーのチームだ。', 'サッカー・フェイエノールトの話。', []],
    ['ジョン・スミスが来た。', 'ジョン・マクドネルが来た。', ['マクドネル']],
  ]);
});

describe('a Japanese summary of an English source', () => {
  const source = 'Zenith, led by Mara Lindqvist, raised $1.2 million in March and hired a dozen people.';
  cases('en', 'ja', [
    [source, 'リンドクビスト氏のZenithは3月に120万ドルを調達し、12人を雇った。', []],
    [source, 'ZenithのCEOはMFだった。', ['CEO', 'MF']],
    ['The precision was 0.8.', '適合率80%だった。', []],
    ['We tried Redis, Kafka and Nats.', '3つを試した。', []],
    [source, 'Nadirは4月に1200万ドルを調達し、3人を雇った。', ['Nadir', '4', '1200万', '3']],
  ]);
});

describe('an English summary of a Japanese source', () => {
  cases('ja', 'en', [['田中氏は3億円を寄付した。', 'Mr Tanaka gave 300 million yen to 45 schools.', ['45']]]);
});

describe('languages with no rules of their own', () => {
  cases('de', 'de', [
    ['Die Firma zahlt 1.200,50 Euro an fünf Leute.', 'Das Unternehmen gibt 5 Personen 1.200,50 Euro.', []],
    ['Die Firma zahlt 1.200 Euro.', 'Die Firma zahlt 1.750 Euro.', ['1.750']],
  ]);
  cases('en', 'fr', [
    ['London paid 1.25 million to 12,500 people.', 'Londres a versé 1,25 million à 12 500 personnes.', []],
  ]);
  cases('fr', 'en', [['Il y a 12 500 élèves et trois écoles.', 'It has 12,500 pupils and 3 schools.', []]]);
  cases('es', 'es', [['Habló Marta Ruiz en Sevilla.', 'Ayer habló Marta Gómez en Sevilla.', ['Gómez']]]);
  cases('pl', 'pl', [['To jest Praga i Warszawa.', 'Był w Pradze i w Warszawie.', []]]);
  cases('zh', 'zh', [
    ['全市有两千四百辆公交车，投资3.5亿元。', '北京投入35000万元，更换2400辆车和875个站。', ['875']],
  ]);
  cases('en', 'zh', [['Zenith hired a designer.', '该公司Zenith与Nadir合作。', ['Nadir']]]);
  cases('th', 'th', [['มีผู้โดยสาร ๑๒๕๐ คน', 'กรุงเทพมีผู้โดยสาร 1,250 คน', []]]);
});

test('when a message was sent supports a date or a time, and no other number', async () => {
  const evidence = gatherEvidence('Priya: It is down.', 'en', ['2031-03-14 15:42']);
  async function unsupported(summary, language) {
    return findUnsupported(summary, language, (await loadLanguage(language)).tag(summary), evidence);
  }
  expect(await unsupported('Priya wrote on Friday, March 14, 2031 at 15:42.', 'en')).toEqual([]);
  expect(await unsupported('Priyaは3月14日15時42分に報告した。', 'ja')).toEqual([]);
  expect(await unsupported('On Monday, 14 hosts failed for 42 minutes.', 'en')).toEqual([
    'Monday',
    '14',
    '42',
  ]);
});

describe('numerals in Japanese names', () => {
  cases('en', 'ja', [
    [
      'The Red Cross and Mitsubishi sent aid to Kyushu and Chiba.',
      '赤十字と三菱は九州と千葉に支援を送った。',
      [],
    ],
    ['The Red Cross sent aid.', '赤十字は三百人を送った。', ['三百']],
  ]);
});
