// Raised and lowered text, for every format. Run into its line, 10⁶ would be read as 106.

const SUPERSCRIPTS = pairUp('0123456789+-−–=()ni', '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿⁱ');
const SUBSCRIPTS = pairUp('0123456789+-−–=()aehijklmnopstx', '₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚₛₜₓ');

/** Ordinals' endings and signs mean the same on the line. */
const SAME_ON_THE_LINE = /^(?:st|nd|rd|th|er|re|ème|TM|SM|[™®©℠°ºª′″%.,\p{Sc}]*)$/u;
const NOTE_SIGN = /^(?:[*＊†‡§¶※#]+ ?\d{0,3}|[[［].{1,30}[\]］]|[(（]?注 ?\d{0,3}[)）]?|\d{1,3}[)）])$/;
const NOTE_NUMBERS = /^\(?(?:\d{1,3}|[a-z])(?: ?[,，–-] ?(?:\d{1,3}|[a-z]))*\)?,?$/;
const WHOLE_PRICE = /\p{Sc} ?\d[\d,]*\.?$/u;
const ELEMENT_SYMBOL = /^(?!A |I |In |As |At |He |No )[A-Z][a-z]?(?![\p{L}.])/u;

/** What a power is written after. Nobody raises a year, a price or a sum in thousands to one. */
const BASES = [
  /(?<![\d,.\p{Sc}])\d{1,3}(?:\.\d+)?$/u,
  /(?<![\p{sc=Latin}\p{sc=Greek}'’])(?:[\p{sc=Latin}\p{sc=Greek}]|[kcmdnµμ]m|ft|yd|mi|[mµμ]s|mc|[dπ][rtxy]|[a-c][xy]|sin|cos|tan|log|sec)$/u,
  /\d ?in$|[×x·*] ?10\s+$/,
  /\((?:[^\p{L}()]|\p{L}(?!\p{L}))*[-+−*/×=](?:[^\p{L}()]|\p{L}(?!\p{L}))*(?<!\d{4})\)$/u,
];
/** How much of the text before a run has a say in what it is. */
const CONTEXT = 40;

/** `6` gives `⁶`. What Unicode has no raised form of is written `^(…)`. */
export function raise(text: string): string {
  return SAME_ON_THE_LINE.test(text.trim()) ? text : shift(text, SUPERSCRIPTS, '^');
}

/** `2` gives `₂`. What Unicode has no lowered form of is written `_(…)`. */
export function lower(text: string): string {
  return /[\p{L}\p{N}]/u.test(text) ? shift(text, SUBSCRIPTS, '_') : text;
}

/**
 * What to write for a raised run, given the text on its line: an exponent stays raised, a price's cents follow
 * a point, and a footnote's mark is dropped. `after` is needed only to tell an isotope, as in ¹⁴C, from a mark.
 */
export function readRaised(before: string, run: string, after = ''): string {
  const end = before.slice(-CONTEXT);
  const text = run.trim();
  const spaceAfter = run.slice(run.trimEnd().length);
  if (/^\.?\d\d$/.test(text) && WHOLE_PRICE.test(end))
    return `${end.endsWith('.') ? '' : '.'}${text.slice(-2)}${spaceAfter}`;
  if (isFootnoteMark(end, text, after)) return spaceAfter;
  // Words that stand apart are small print, not a power.
  return /(?:^|\s)$/.test(end) && /\p{L}{3}/u.test(text) ? run : raise(run);
}

function isFootnoteMark(before: string, text: string, after: string): boolean {
  if (NOTE_SIGN.test(text)) return true;
  if (!NOTE_NUMBERS.test(text)) return false;
  if (text.includes(',')) return true;
  const isIsotope = /(?:^|[\s([δ])$/.test(before) && /^\d+$/.test(text) && ELEMENT_SYMBOL.test(after);
  const isNumerator = /^[/⁄]/.test(after);
  return !isIsotope && !isNumerator && !BASES.some((base) => base.test(before));
}

function shift(run: string, forms: Map<string, string>, sign: string): string {
  const text = run.trim();
  const shifted = Array.from(text, (character) => forms.get(character));
  return run.replace(text, () => (shifted.includes(undefined) ? `${sign}(${text})` : shifted.join('')));
}

export function pairUp(plain: string, shifted: string): Map<string, string> {
  return new Map(Array.from(plain, (character, index) => [character, shifted.charAt(index)]));
}
