// Office stores a character of the Symbol or Wingdings font as U+F000 plus its place in that font.
import { pairUp } from '../raised.ts';

const SYMBOL = pairUp(
  'abcdefghiklmnopqrstuwxyzDFGLPQSW\xa3\xa5\xac\xae\xb0\xb1\xb3\xb4\xb8\xb9\xbb\xd7-',
  'αβχδεφγηικλμνοπθρστυωξψζΔΦΓΛΠΘΣΩ≤∞←→°±≥×÷≠≈⋅−',
);
const WINGDINGS = pairUp('opq\xa8\xfb\xfc\xfd\xfe\xdf\xe0\xe8', '☐☐☐☐✗✓☒☑←→→');

/** A symbol that isn't known becomes a space, so that the numbers on either side of it stay apart. */
export function readSymbols(text: string, font = ''): string {
  return text.replace(/[\uf020-\uf0ff]/g, (symbol) => {
    const place = String.fromCharCode(symbol.charCodeAt(0) - 0xf000);
    if (font === 'Symbol') return SYMBOL.get(place) ?? (/[\d%()+,./<=>]/.test(place) ? place : ' ');
    return (font === 'Wingdings' && WINGDINGS.get(place)) || ' ';
  });
}
