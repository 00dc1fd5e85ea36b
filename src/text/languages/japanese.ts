import lindera from 'lindera-wasm-nodejs-ipadic';
import { joinSpans, type Span } from '../span.ts';
import type { LanguageRules, Tagged } from './rules.ts';

interface Token {
  surface: string;
  partOfSpeech: string;
  partOfSpeechSubcategory1?: string;
  partOfSpeechSubcategory2?: string;
}

type Kind = 'name' | 'number' | 'counter' | 'suffix' | 'noun' | 'other';

interface Word extends Span {
  text: string;
  kind: Kind;
}

const builder = new lindera.TokenizerBuilder();
builder.setDictionary('embedded://ipadic');
builder.setMode('normal');
const tokenizer = builder.build();

export const japaneseRules: LanguageRules = { language: 'ja', seesNames: true, tag };

function tag(text: string): Tagged {
  const words = readWords(text);
  const names = words.filter(({ kind }) => kind === 'name');
  return {
    entities: [
      ...joinSpans(text, withFollowing(words, 'name', 'suffix'), /^[・＝= &.-]$/),
      ...joinSpans(text, withFollowing(words, 'number', 'counter'), /^[,.:，．]$/),
    ].sort((a, b) => a.start - b.start),
    names: names.filter((word) => word.text.length > 1),
  };
}

function withFollowing(words: Word[], head: Kind, tail: Kind): Word[] {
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
    return { text: token.surface, kind: kindOf(token), start, end: cursor };
  });
}

function kindOf({
  surface,
  partOfSpeech,
  partOfSpeechSubcategory1: group,
  partOfSpeechSubcategory2: detail,
}: Token): Kind {
  if (/^\p{Nd}/u.test(surface) || (group === '数' && !/^[何数幾・．，]/.test(surface))) return 'number';
  if (group === '固有名詞') return 'name';
  if (partOfSpeech === 'UNK') return /^[\p{sc=Katakana}\p{sc=Han}]|\p{Lu}/u.test(surface) ? 'name' : 'other';
  if (detail === '助数詞' || /^[月%％]$/.test(surface)) return 'counter';
  if (group === '接尾' && detail === '地域') return 'suffix';
  return partOfSpeech === '名詞' ? 'noun' : 'other';
}
