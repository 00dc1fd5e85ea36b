import { deflateSync } from 'node:zlib';
import { strToU8, zipSync } from 'fflate';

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

export function zip(files: Record<string, string>): Uint8Array {
  const entries = Object.entries(files).map(([path, content]) => [path, strToU8(content)]);
  return zipSync(Object.fromEntries(entries), { level: 1 });
}

const escapeXml = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

/** A DOCX. A string is a paragraph; `{ xml }` goes into the body as it is. */
export function docx(blocks: (string | { xml: string })[], title = ''): Uint8Array {
  const body = blocks.map((block) =>
    typeof block === 'string' ? `<w:p><w:r><w:t>${escapeXml(block)}</w:t></w:r></w:p>` : block.xml,
  );
  return zip({
    'word/document.xml': `<w:document><w:body>${body.join('')}</w:body></w:document>`,
    'docProps/core.xml': `<cp:coreProperties><dc:title>${escapeXml(title)}</dc:title></cp:coreProperties>`,
  });
}

export interface Slide {
  title: string;
  body?: string[];
  notes?: string;
  hidden?: boolean;
}

function shape(type: string, paragraphs: string[]): string {
  const text = paragraphs
    .map((paragraph) => `<a:p><a:r><a:t>${escapeXml(paragraph)}</a:t></a:r></a:p>`)
    .join('');
  return `<p:sp><p:nvSpPr><p:nvPr><p:ph type="${type}"/></p:nvPr></p:nvSpPr><p:txBody>${text}</p:txBody></p:sp>`;
}

function relations(targets: string[]): string {
  const list = targets.map((target, index) => `<Relationship Id="rId${index}" Target="${target}"/>`);
  return `<Relationships>${list.join('')}</Relationships>`;
}

/** A PPTX with numbered slides. Its files are numbered backwards, as if the slides had been reordered. */
export function pptx(slides: Slide[]): Uint8Array {
  const fileOf = (index: number): string => `slide${slides.length - index}.xml`;
  const order = slides.map((_, index) => `<p:sldId id="${256 + index}" r:id="rId${index}"/>`).join('');
  const files: Record<string, string> = {
    'ppt/presentation.xml': `<p:presentation><p:sldIdLst>${order}</p:sldIdLst></p:presentation>`,
    'ppt/_rels/presentation.xml.rels': relations(slides.map((_, index) => `slides/${fileOf(index)}`)),
  };
  for (const [index, { title, body = [], notes, hidden }] of [...slides.entries()].reverse()) {
    const shapes = shape('title', [title]) + shape('body', body) + shape('sldNum', [`${index + 1}`]);
    files[`ppt/slides/${fileOf(index)}`] = `<p:sld show="${hidden ? 0 : 1}">${shapes}</p:sld>`;
    if (!notes) continue;
    files[`ppt/slides/_rels/${fileOf(index)}.rels`] = relations([`../notesSlides/${fileOf(index)}`]);
    files[`ppt/notesSlides/${fileOf(index)}`] = `<p:notes>${shape('body', [notes])}</p:notes>`;
  }
  return zip(files);
}
