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
日銀|日本銀行
CEO|Chief Executive|最高経営責任者
AI|Artificial Intelligence|人工知能
SNS|Social Media|Social Network|ソーシャルメディア
TV|Television|テレビ`
  .split('\n')
  .map((line) => {
    const names = line.split('|');
    // An abbreviation must be a whole word in capitals, while America may go on as Americans, in any case.
    const patterns = names.map((name) =>
      /^[A-Z.]+$/.test(name)
        ? new RegExp(String.raw`\b${name.replaceAll('.', '\\.')}(?![A-Za-z])`)
        : new RegExp(name.replace(/^\w/, '\\b$&'), 'i'),
    );
    return { names, patterns };
  });

const WEEKDAYS = 'monday tuesday wednesday thursday friday saturday sunday'.split(' ');
/** Chat has them in lower case. Those that are other words too, such as “sat”, then count only after “by” or the like. */
const SHORT_DATE_WORD =
  /\b(?:[Jj]an|[Ff]eb|Mar|[Aa]pr|[Jj]u[nl]|[Aa]ug|[Ss]ept?|[Oo]ct|[Nn]ov|[Dd]ec|[Mm]on|[Tt]ues?|Wed|[Tt]hu(?:rs?)?|[Ff]ri|Sat|Sun|(?<=\b(?:by|on|till?|until|before|next|this|last) )(?:mar|weds?|sat|sun))\b/g;
const NUMERIC_DATE = /\b\d{4}[-/](\d\d?)[-/]\d|\b(\d\d?)\/(\d\d?)\b/g;

/** Names that a text doesn't contain but that a faithful summary of it may use. */
export function otherNames(text: string): string[] {
  const short = new Set(text.match(SHORT_DATE_WORD)?.map((word) => word.slice(0, 3).toLowerCase()));
  const numbered = new Set([...text.matchAll(NUMERIC_DATE)].flatMap((match) => match.slice(1).map(Number)));
  return [
    ...ALIASES.filter(({ patterns }) => patterns.some((pattern) => pattern.test(text))).flatMap(
      ({ names }) => names,
    ),
    ...[...MONTHS, ...WEEKDAYS].filter((name) => short.has(name.slice(0, 3))),
    ...MONTHS.filter((_, at) => numbered.has(at + 1)),
  ];
}

/** The month and the weekday of a time such as `2027-03-05 14:30`. */
export function calendarNames(time: string): string[] {
  const date = new Date(`${time.slice(0, 10)}T00:00Z`);
  return [MONTHS[date.getUTCMonth()] ?? '', WEEKDAYS[(date.getUTCDay() + 6) % 7] ?? ''];
}
