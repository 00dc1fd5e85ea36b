/**
 * The kanji that each character of the CJK Radicals Supplement looks like, from U+2E80 on, as Unicode's
 * Equivalent_Unified_Ideograph property has it. Normalization leaves these alone. The first, a repetition mark, has no
 * such kanji and becomes the ditto mark, and U+2E9A is unassigned.
 */
const SUPPLEMENT = Array.from(
  '〃厂乛乚乙亻冂𠘨刀刂卜㔾小小兀尣尢𡯂巳幺彑𫜹忄心扌攵\ufffd旡日月歺母民氵氺灬爫爫丬牛犭王𤴔目示礻𥫗糹纟罓罒㓁冗𦉫羊𦍌𦍋耂' +
    '肀聿肉𦥑艹艹艹虎衤覀西见角𧢲讠贝𧾷车辶辶辶邑钅長镸长门𨸏阝雨青韦页风飞食𩙿飠饣𩠐马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙龜亀龟',
);

/** A terminal's colour codes, other controls, soft hyphens, zero-width spaces and the overrides that reverse how text is drawn. */
const INVISIBLE =
  /\p{Cc}(?<![\n\t])\[[\d;]{0,20}[mK]|[^\P{Cc}\n\t]|[\u00ad\u200b\u2060\ufeff\u202a-\u202e]/gu;
/** No script stacks more accents than this on a letter, and normalizing a pile of them takes quadratic time. */
const PILED_MARKS = /(\p{M}{30})\p{M}+/gu;
const LIGATURES = /[\ufb00-\ufb06]/g;

/** Text without what a reader can't see, and with one spelling for characters that look the same. */
export function tidy(text: string): string {
  return radicalsToKanji(text)
    .replace(/\r\n?|[\v\f\u0085\u2028\u2029]/g, '\n')
    .replace(INVISIBLE, '')
    .replace(PILED_MARKS, '$1')
    .replace(/[\u00a0\u202f]/g, ' ')
    .replace(LIGATURES, (character) => character.normalize('NFKC'))
    .split('\n')
    .map((line) => line.trimEnd())
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim()
    .normalize('NFC');
}

/** PDF writers put radicals in place of the kanji that share their glyphs, and then no search or name matches. */
function radicalsToKanji(text: string): string {
  return text.replace(
    /[\u2e80-\u2ef3\u2f00-\u2fd5]/g,
    (radical) => SUPPLEMENT[radical.charCodeAt(0) - 0x2e80] ?? radical.normalize('NFKC'),
  );
}
