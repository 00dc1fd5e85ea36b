import { MONTHS } from './number-words.ts';

/** Names for one thing that share no stem. */
const ALIASES = `US|U.S.|USA|United States|America|米国|アメリカ|全米|米軍
UK|U.K.|United Kingdom|Britain|British|Briton|英国|イギリス
EU|European Union|欧州連合
UN|United Nations|国連|国際連合
Netherlands|Holland|Dutch
France|French
Spain|Spanish|Spaniard
Wales|Welsh
Ireland|Irish
Scotland|Scottish|Scots
England|English
Denmark|Danish
Sweden|Swedish
Finland|Finnish
Norway|Norwegian
Poland|Polish
Greece|Greek
Switzerland|Swiss
Germany|German
Portugal|Portuguese
Belgium|Belgian
Thailand|Thai
Philippines|Filipino
Afghanistan|Afghan
Lebanon|Lebanese
欧州|ヨーロッパ
豪州|オーストラリア
韓国|大韓民国
中国|中華人民共和国
日銀|日本銀行`
  .split('\n')
  .map((line) => {
    const names = line.split('|');
    // A short Latin name must be a whole word, while America may go on as Americans.
    const patterns = names.map((name) =>
      name
        .replaceAll('.', '\\.')
        .replace(/^\w+/, (word) => `\\b${word}${/^[A-Z]{2,}$/.test(word) ? '\\b' : ''}`),
    );
    return { names, pattern: new RegExp(patterns.join('|')) };
  });

/** Abbreviations of common nouns. They look like names, and a summary may coin them from the words in full. */
const COMMON_ABBREVIATIONS =
  'AI API CEO CFO CM COO CTO DF EV FAQ FW GDP GK HR ID IT MF MP NGO NPO OS PC PDF PK PM PR SNS TV UI URL Web'.split(
    ' ',
  );

const WEEKDAYS = 'monday tuesday wednesday thursday friday saturday sunday'.split(' ');
const SHORT_DATE_WORD =
  /\b(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec|Mon|Tues?|Wed|Thu(?:rs)?|Fri|Sat|Sun)\b/g;
const NUMERIC_DATE = /\b\d{4}[-/](\d\d?)[-/]\d|\b(\d\d?)\/(\d\d?)\b/g;

/** Names that a text doesn't contain but that a faithful summary of it may use. */
export function otherNames(text: string): string[] {
  const short = new Set(text.match(SHORT_DATE_WORD)?.map((word) => word.slice(0, 3).toLowerCase()));
  const numbered = new Set([...text.matchAll(NUMERIC_DATE)].flatMap((match) => match.slice(1).map(Number)));
  return [
    ...ALIASES.filter(({ pattern }) => pattern.test(text)).flatMap(({ names }) => names),
    ...[...MONTHS, ...WEEKDAYS].filter((name) => short.has(name.slice(0, 3))),
    ...MONTHS.filter((_, at) => numbered.has(at + 1)),
    ...COMMON_ABBREVIATIONS,
  ];
}

/** The month and the weekday of a time such as `2027-03-05 14:30`. */
export function calendarNames(time: string): string[] {
  const date = new Date(`${time.slice(0, 10)}T00:00Z`);
  return [MONTHS[date.getUTCMonth()] ?? '', WEEKDAYS[(date.getUTCDay() + 6) % 7] ?? ''];
}
