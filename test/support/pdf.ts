import { deflateSync } from 'node:zlib';

/** Text on an A4 page, in points from its bottom left corner. */
export interface Printed {
  text: string;
  x: number;
  y: number;
  size?: number;
  /** `sideways` is turned a quarter; `vertical` is Japanese written downwards. */
  direction?: 'sideways' | 'vertical';
}

/** Lines set one under another. An empty string leaves a blank line. */
export function column(lines: string[], x = 72, top = 740): Printed[] {
  return lines.map((text, index) => ({ text, x, y: top - index * 12 })).filter(({ text }) => text);
}

const japaneseFont = (encoding: string): string =>
  `<</Type/Font/Subtype/Type0/BaseFont/HeiseiMin-W3/Encoding/${encoding}/DescendantFonts[<</Type/Font` +
  '/Subtype/CIDFontType0/BaseFont/HeiseiMin-W3/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>' +
  '/FontDescriptor<</Type/FontDescriptor/FontName/HeiseiMin-W3/Flags 6>>>>]>>';

const utf16 = (text: string): string => Buffer.from(text, 'utf16le').swap16().toString('hex');

function print({ text, x, y, size = 10, direction }: Printed): string {
  const isLatin = /^\p{ASCII}*$/u.test(text);
  const font = direction === 'vertical' ? 'V' : isLatin ? 'L' : 'J';
  const codes = font === 'L' ? Buffer.from(text).toString('hex') : utf16(text);
  return `BT /${font} ${size} Tf ${direction === 'sideways' ? '0 1 -1 0' : '1 0 0 1'} ${x} ${y} Tm <${codes}> Tj ET`;
}

/** A PDF. Japanese uses a font that isn't embedded, so that reading it needs the character maps. */
export function pdf(pages: Printed[][], options: { title?: string; password?: boolean } = {}): Uint8Array {
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, index) => `${7 + index * 2} 0 R`).join(' ')}]>>`,
    '<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>',
    japaneseFont('UniJIS-UCS2-H'),
    japaneseFont('UniJIS-UCS2-V'),
    `<</Title<feff${utf16(options.title ?? '')}>>>`,
    ...pages.flatMap((page, index) => {
      const content = deflateSync(page.map(print).join('\n')).toString('latin1');
      return [
        `<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents ${8 + index * 2} 0 R` +
          '/Resources<</Font<</L 3 0 R/J 4 0 R/V 5 0 R>>>>>>',
        `<</Length ${content.length}/Filter/FlateDecode>>\nstream\n${content}\nendstream`,
      ];
    }),
  ];
  let file = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  objects.forEach((object, index) => {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  });
  // These hashes aren't those of the empty password, so a reader has to ask for one.
  const hash = `<${'ab'.repeat(32)}>`;
  const lock = options.password
    ? `/Encrypt<</Filter/Standard/V 1/R 2/P -4/O${hash}/U${hash}>>/ID[<01><01>]`
    : '';
  const trailer = `trailer\n<</Size ${objects.length + 1}/Root 1 0 R/Info 6 0 R${lock}>>`;
  return Buffer.from(`${file}${table}${trailer}\nstartxref\n${file.length}\n%%EOF\n`, 'latin1');
}
