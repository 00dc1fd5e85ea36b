import { deflateSync } from 'node:zlib';

/** Text on an A4 page, in points from its bottom left corner. */
export interface Printed {
  text: string;
  x: number;
  y: number;
  size?: number;
  /** `sideways` is turned a quarter; `vertical` is Japanese written downwards. */
  direction?: 'sideways' | 'vertical';
  /** Operators that apply to this text alone, such as `1 g` for white. */
  style?: string;
}

/** Text, raw drawing operators, a JPEG as wide as the page at its top, or the entries of an annotation. */
export type Mark = Printed | { draw: string } | { jpeg: Uint8Array } | { annotation: string };

interface Options {
  title?: string;
  password?: boolean;
  /** 842 points wide and 595 high. */
  landscape?: boolean;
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

function print({ text, x, y, size = 10, direction, style = '' }: Printed): string {
  const isLatin = /^\p{ASCII}*$/u.test(text);
  const font = direction === 'vertical' ? 'V' : isLatin ? 'L' : 'J';
  const codes = font === 'L' ? Buffer.from(text).toString('hex') : utf16(text);
  return `q ${style} BT /${font} ${size} Tf ${direction === 'sideways' ? '0 1 -1 0' : '1 0 0 1'} ${x} ${y} Tm <${codes}> Tj ET Q`;
}

/** From a baseline JPEG's frame header. */
function sizeOf(jpeg: Buffer): { width: number; height: number } {
  const frame = jpeg.indexOf('ffc00011', 0, 'hex');
  return { height: jpeg.readUInt16BE(frame + 5), width: jpeg.readUInt16BE(frame + 7) };
}

function stream(entries: string, bytes: Uint8Array): string {
  return `<<${entries}/Length ${bytes.length}>>\nstream\n${Buffer.from(bytes).toString('latin1')}\nendstream`;
}

/** `/Half` halves opacity, `/Multiply` blends as a highlighter does, and `/Off` is a layer that is switched off. */
const RESOURCES =
  '/Font<</L 3 0 R/J 4 0 R/V 5 0 R>>/ExtGState<</Half<</ca 0.5>>/Multiply<</BM/Multiply>>>>/Properties<</Off 7 0 R>>';

/** A PDF. Japanese uses a font that isn't embedded, so that reading it needs the character maps. */
export function pdf(pages: Mark[][], options: Options = {}): Uint8Array {
  const [width, height] = options.landscape ? [842, 595] : [595, 842];
  const objects = [
    'the catalog',
    'the pages',
    '<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>',
    japaneseFont('UniJIS-UCS2-H'),
    japaneseFont('UniJIS-UCS2-V'),
    `<</Title<feff${utf16(options.title ?? '')}>>>`,
    '<</Type/OCG/Name(Off)>>',
  ];
  const add = (object: string): string => `${objects.push(object)} 0 R`;
  const fields: string[] = [];
  const kids = pages.map((marks) => {
    const annotations = marks.flatMap((mark) => ('annotation' in mark ? add(`<<${mark.annotation}>>`) : []));
    fields.push(...annotations.filter((ref) => objects[Number.parseInt(ref, 10) - 1]?.includes('/Widget')));
    let pictures = '';
    const operators = marks.map((mark, index) => {
      if ('text' in mark) return print(mark);
      if (!('jpeg' in mark)) return 'draw' in mark ? `q ${mark.draw} Q` : '';
      const size = sizeOf(Buffer.from(mark.jpeg));
      const entries = `/Subtype/Image/Width ${size.width}/Height ${size.height}/ColorSpace/DeviceRGB/BitsPerComponent 8`;
      pictures += `/P${index} ${add(stream(`${entries}/Filter/DCTDecode`, mark.jpeg))}`;
      const tall = Math.round((width * size.height) / size.width);
      return `q ${width} 0 0 ${tall} 0 ${height - tall} cm /P${index} Do Q`;
    });
    const content = add(stream('/Filter/FlateDecode', deflateSync(operators.join('\n'))));
    return add(
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 ${width} ${height}]/Contents ${content}` +
        `/Annots[${annotations.join(' ')}]/Resources<<${RESOURCES}/XObject<<${pictures}>>>>>>`,
    );
  });
  const form = fields.length > 0 ? `/AcroForm<</Fields[${fields.join(' ')}]>>` : '';
  objects[0] = `<</Type/Catalog/Pages 2 0 R/OCProperties<</OCGs[7 0 R]/D<</OFF[7 0 R]>>>>${form}>>`;
  objects[1] = `<</Type/Pages/Count ${pages.length}/Kids[${kids.join(' ')}]>>`;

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
