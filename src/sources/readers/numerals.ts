const LETTERS = 'abcdefghijklmnopqrstuvwxyz';
const KANJI_DIGITS = '〇一二三四五六七八九';
const AIUEO = 'アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン';
const IROHA =
  'イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシヱヒモセスン';
const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});
const ORDINAL_ENDINGS: Record<string, string> = { one: 'st', two: 'nd', few: 'rd' };
const ORDINALS = new Intl.PluralRules('en', { type: 'ordinal' });
/** Past this, letters and Roman numerals grow without bound. */
const LARGEST_SPELLED = 3999;

/** A list item's number in one of Word's formats. A format that isn't known here gives the same number in digits. */
export function numeral(number: number, format = ''): string {
  if (format === 'none' || format === 'bullet') return '';
  return (number >= 1 && number <= LARGEST_SPELLED && spell(number, format)) || String(number);
}

function spell(number: number, format: string): string | undefined {
  const cycle = (symbols: string): string => symbols.charAt((number - 1) % symbols.length);
  const inDigits = (digits: string): string =>
    String(number).replace(/\d/g, (digit) => digits.charAt(Number(digit)));
  const enclosed = (first: string): string | undefined =>
    number <= 20 ? String.fromCharCode(first.charCodeAt(0) + number - 1) : undefined;

  switch (format) {
    case 'decimalZero':
      return String(number).padStart(2, '0');
    case 'ordinal':
      return number + (ORDINAL_ENDINGS[ORDINALS.select(number)] ?? 'th');
    case 'lowerLetter':
      return cycle(LETTERS).repeat(Math.ceil(number / LETTERS.length));
    case 'lowerRoman':
      return roman(number);
    case 'upperLetter':
    case 'upperRoman':
      return spell(number, format.replace('upper', 'lower'))?.toUpperCase();
    case 'decimalFullWidth':
    case 'decimalFullWidth2':
      return inDigits('０１２３４５６７８９');
    case 'decimalEnclosedCircle':
    case 'decimalEnclosedCircleChinese':
      return enclosed('①');
    case 'decimalEnclosedParen':
      return enclosed('⑴');
    case 'decimalEnclosedFullstop':
      return enclosed('⒈');
    case 'aiueo':
    case 'aiueoFullWidth':
      return cycle(AIUEO);
    case 'iroha':
    case 'irohaFullWidth':
      return cycle(IROHA);
    case 'ideographTraditional':
      return '甲乙丙丁戊己庚辛壬癸'[number - 1];
    case 'ideographDigital':
    case 'japaneseDigitalTenThousand':
      return inDigits(KANJI_DIGITS);
    case 'japaneseCounting':
    case 'chineseCounting':
    case 'chineseCountingThousand':
      return kanji(number);
    default:
      return undefined;
  }
}

function roman(number: number): string {
  const [symbol, value] = ROMAN.find(([, worth]) => worth <= number) ?? ['', 0];
  return symbol && symbol + roman(number - value);
}

function kanji(number: number): string {
  return Array.from(String(number).padStart(4, '0'), (digit, index) => {
    const unit = '千百十'.charAt(index);
    if (digit === '0') return '';
    return digit === '1' && unit ? unit : KANJI_DIGITS.charAt(Number(digit)) + unit;
  }).join('');
}
