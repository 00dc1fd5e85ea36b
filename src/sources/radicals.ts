/**
 * The kanji that each character of the CJK Radicals Supplement looks like, from U+2E80 on, as Unicode's
 * Equivalent_Unified_Ideograph property has it. Normalization leaves these alone. The first, a repetition mark, has no
 * such kanji and becomes the ditto mark, and U+2E9A is unassigned.
 */
const SUPPLEMENT = Array.from(
  '〃厂乛乚乙亻冂𠘨刀刂卜㔾小小兀尣尢𡯂巳幺彑𫜹忄心扌攵\ufffd旡日月歺母民氵氺灬爫爫丬牛犭王𤴔目示礻𥫗糹纟罓罒㓁冗𦉫羊𦍌𦍋耂' +
    '肀聿肉𦥑艹艹艹虎衤覀西见角𧢲讠贝𧾷车辶辶辶邑钅長镸长门𨸏阝雨青韦页风飞食𩙿飠饣𩠐马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙龜亀龟',
);

/** PDF writers put radicals in place of the kanji that share their glyphs, and then no search or name matches. */
export function radicalsToKanji(text: string): string {
  return text.replace(
    /[\u2e80-\u2ef3\u2f00-\u2fd5]/g,
    (radical) => SUPPLEMENT[radical.charCodeAt(0) - 0x2e80] ?? radical.normalize('NFKC'),
  );
}
