import { childElements, type Element, textOf } from '../markup.ts';
import { lower, raise } from '../raised.ts';
import { child, children, isOn, localName, setting } from './xml.ts';

/** Writes an Office Math equation on one line, so that a half is `1/2` and never `12`. */
export function equationText(element: Element | undefined): string {
  if (!element) return '';
  const name = localName(element);
  const part = (partName: string): string => equationText(child(element, partName));
  const option = (optionName: string): string | undefined => setting(element, `${name}Pr`, optionName);
  const scripts = (): string => lower(part('sub')) + raise(part('sup'));
  const each = (partName: string): string[] => children(element, partName).map(equationText);

  switch (name) {
    case 't':
      return textOf(element);
    case 'del':
      return '';
    case 'f':
      return [part('num'), part('den')].map(bracket).join(option('type') === 'noBar' ? ', ' : '/');
    case 'sSup':
    case 'sSub':
    case 'sSubSup':
      return part('e') + scripts();
    case 'sPre':
      return scripts() + part('e');
    case 'rad':
      return `${raise(part('deg'))}√${bracket(part('e'))}`;
    case 'd':
      return (option('begChr') ?? '(') + each('e').join(option('sepChr') ?? '|') + (option('endChr') ?? ')');
    case 'nary':
      return `${option('chr') ?? '∫'}${scripts()} ${part('e')}`;
    case 'func':
      return `${part('fName')} ${part('e')}`;
    case 'limLow':
      return `${part('e')}${lower(part('lim'))} `;
    case 'limUpp':
      return `${part('e')}${raise(part('lim'))} `;
    case 'acc':
      return part('e') + (option('chr') ?? '\u0302');
    case 'm':
      return each('mr').join('; ');
    case 'mr':
      return each('e').join(', ');
    case 'eqArr':
      return each('e').join('; ');
    case 'phant':
      return isOn(child(element, 'phantPr', 'show') ?? element) ? part('e') : '';
    default:
      return inSequence(childElements(element));
  }
}

/** A fraction is set apart from the terms beside it, or two and a half would be `21/2`. */
function inSequence(terms: Element[]): string {
  return terms
    .map((term) => (localName(term) === 'f' ? ` ${equationText(term)} ` : equationText(term)))
    .join('')
    .trim();
}

function bracket(term: string): string {
  return /^(?:[\d.,]+|\p{L}|\([^()]*\))$/u.test(term) ? term : `(${term})`;
}
