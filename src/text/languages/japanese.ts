import lindera from 'lindera-wasm-nodejs-ipadic';
import { joinSpans, overlaps, type Span, spanOf, textOfSpan } from '../span.ts';
import type { LanguageRules, Tagged } from './rules.ts';

/** One of IPADIC's words. A word that it lacks has the part of speech `UNK`. */
interface Token {
  surface: string;
  partOfSpeech: string;
  partOfSpeechSubcategory1?: string;
  partOfSpeechSubcategory2?: string;
}

interface Word extends Span {
  kind: 'name' | 'number' | 'counter' | 'suffix' | 'noun' | 'other';
}

/** The dictionary has 経済, 産業 and 省 as common nouns; the last makes the three a name. */
const INSTITUTION =
  /.{2}(?:[省庁党軍駅賞寺]|大学|高校|会社|委員会|理事会|協会|学会|議会|連盟|連合|機関|機構|銀行|病院|神社|空港|電鉄|鉄道|航空|新聞|選手権|大会|条約|戦争|大戦|革命|艦隊|研究所|センター|リーグ)$/;
const TITLE = /(?<=『)[^『』]{2,30}(?=』)/g;
const KATAKANA_NAME = /[\p{sc=Katakana}ー]{2,20}(?:[・＝=][\p{sc=Katakana}ー]{2,20}){1,5}/gu;
const LOANWORD_ENDING =
  /(?:[イィキギシジチニピビミリ]ング|ション|メント|リティー?|ズム|[ラナマタ]イズ|ウェア|システム|サービス|データ|フロー|ツール)$/;

const builder = new lindera.TokenizerBuilder();
builder.setDictionary('embedded://ipadic');
builder.setMode('normal');
const tokenizer = builder.build();

export const japaneseRules: LanguageRules = { language: 'ja', seesNames: true, tag };

function tag(text: string): Tagged {
  const words = readWords(text);
  const compounds = [
    ...institutionsIn(text, words),
    ...[TITLE, KATAKANA_NAME].flatMap((pattern) => [...text.matchAll(pattern)].map(spanOf)),
  ];
  const names = joinSpans(text, [...withFollowing(words, 'name', 'suffix'), ...compounds], /^[＝= &.-]$/);
  // A lone kanji numeral, or 一 with a counter, is more often an idiom than a count: 一時, 一人, 三位一体.
  const numbers = joinSpans(text, withFollowing(words, 'number', 'counter'), /^[,.:，．]$/).filter(
    (span) =>
      !/^(?:\P{Nd}|一[^十百千万億兆〇一二三四五六七八九]+)$/u.test(textOfSpan(text, span)) &&
      !names.some((name) => overlaps(name, span)),
  );
  const isPartOfName = (word: Word): boolean =>
    word.kind === 'name' ||
    (word.kind === 'noun' && compounds.some(({ start, end }) => start <= word.start && word.end < end));
  return {
    entities: [...names, ...numbers].sort((a, b) => a.start - b.start),
    // One character is usually short for a country, as in 日米.
    names: words.filter((word) => isPartOfName(word) && word.end - word.start > 1),
  };
}

function institutionsIn(text: string, words: Word[]): Span[] {
  const found: Span[] = [];
  let start: number | undefined;
  for (const word of words) {
    if (text.charAt(word.start - 1) === '・') start = undefined;
    start = ['name', 'noun', 'suffix'].includes(word.kind) ? (start ?? word.start) : undefined;
    if (start === undefined || !INSTITUTION.test(text.slice(Math.max(start, word.end - 8), word.end)))
      continue;
    found.push({ start, end: word.end });
  }
  return found;
}

/** The words of kind `head`, and those of kind `tail` that come straight after one. */
function withFollowing(words: Word[], head: Word['kind'], tail: Word['kind']): Word[] {
  let end = -1;
  return words.filter((word) => {
    if (word.kind !== head && (word.kind !== tail || word.start !== end)) return false;
    end = word.end;
    return true;
  });
}

function readWords(text: string): Word[] {
  let cursor = 0;
  return (tokenizer.tokenize(text) as Token[]).flatMap((token) => {
    const start = text.indexOf(token.surface, cursor);
    if (start < 0) return [];
    cursor = start + token.surface.length;
    // An unknown run of katakana comes as one word, across the dots between its parts.
    return [...token.surface.matchAll(/[^・]+/g)].map(({ 0: surface, index }) => ({
      kind: kindOf({ ...token, surface }),
      start: start + index,
      end: start + index + surface.length,
    }));
  });
}

function kindOf(token: Token): Word['kind'] {
  const { surface, partOfSpeech, partOfSpeechSubcategory1: group, partOfSpeechSubcategory2: detail } = token;
  if (/^\p{Nd}/u.test(surface) || (group === '数' && !/^[何数幾．，]/.test(surface))) return 'number';
  if (group === '固有名詞') return 'name';
  if (detail === '助数詞' || /^[月%％]$/.test(surface)) return 'counter';
  if (group === '接尾' && detail === '地域') return 'suffix';
  if (partOfSpeech === 'UNK') {
    if (LOANWORD_ENDING.test(surface)) return 'noun';
    return /^[\p{sc=Katakana}\p{sc=Han}]|\p{Lu}/u.test(surface) && surface.length > 1 ? 'name' : 'other';
  }
  return partOfSpeech === '名詞' && !/^(?:副詞可能|非自立|代名詞)$/.test(group ?? '') && detail !== '副詞可能'
    ? 'noun'
    : 'other';
}
