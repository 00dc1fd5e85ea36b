type Respelling = [spelling: RegExp, sound: string];

/** Applied to decomposed katakana, where a voiced kana is its plain one and a mark. */
const KATAKANA: Respelling[] = [
  [/[ハヒフヘホウ]\u3099|[ハヒフヘホ]\u309a/g, 'p'],
  [/[カキクケコ]/g, 'k'],
  [/[サシスセソチツ]/g, 's'],
  [/[タテト]/g, 't'],
  [/[ナニヌネノマミムメモン]/g, 'n'],
  [/[ラリルレロ]/g, 'r'],
  [/フ/g, 'f'],
];

const LATIN: Respelling[] = [
  [/ph/g, 'f'],
  [/gh(?![aeiou])|r(?![aeiouy])/g, ''],
  [/t?[cs]h|t[hsz]|ti(?=[ao])|c(?=[eiy])|d?g(?=e)|[jz]/g, 's'],
  [/x/g, 'ks'],
  [/[cgq]/g, 'k'],
  [/[bv]/g, 'p'],
  [/d/g, 't'],
  [/m/g, 'n'],
  [/l/g, 'r'],
];

/** With fewer consonants, too many words sound alike. */
const FEWEST_CONSONANTS = 3;

/**
 * A lower-case Latin or katakana word's consonants, coarse enough to survive a change of script: Lindqvist and
 * リンドクビスト are both `rntkpst`. It finds likely passages, but proves nothing about a name.
 */
export function soundOf(word: string): string | undefined {
  if (!/^(?:[a-z]+|\p{sc=Katakana}+)$/u.test(word)) return undefined;
  const sound = (/^[a-z]/.test(word) ? LATIN : KATAKANA)
    .reduce((respelled, [spelling, sound]) => respelled.replace(spelling, sound), word.normalize('NFD'))
    .replace(/[^pkstnrf]/g, '')
    .replace(/(.)\1+/g, '$1');
  return sound.length >= FEWEST_CONSONANTS ? sound : undefined;
}
