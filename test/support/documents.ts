import { strToU8, zipSync } from 'fflate';
export function zip(files: Record<string, string>): Uint8Array {
  const entries = Object.entries(files).map(([path, content]) => [path, strToU8(content)]);
  return zipSync(Object.fromEntries(entries), { level: 1 });
}

const escapeXml = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

/** A DOCX. A string is a paragraph; `{ xml }` goes into the body as it is; `parts` are further files. */
export function docx(
  blocks: (string | { xml: string })[],
  title = '',
  parts: Record<string, string> = {},
): Uint8Array {
  const body = blocks.map((block) =>
    typeof block === 'string' ? `<w:p><w:r><w:t>${escapeXml(block)}</w:t></w:r></w:p>` : block.xml,
  );
  return zip({
    'word/document.xml': `<w:document><w:body>${body.join('')}</w:body></w:document>`,
    'docProps/core.xml': `<cp:coreProperties><dc:title>${escapeXml(title)}</dc:title></cp:coreProperties>`,
    ...parts,
  });
}

export interface Slide {
  title: string;
  body?: string[];
  notes?: string;
  hidden?: boolean;
  /** Further shapes, as XML. */
  xml?: string;
}

function shape(type: string, paragraphs: string[]): string {
  const text = paragraphs
    .map((paragraph) => `<a:p><a:r><a:t>${escapeXml(paragraph)}</a:t></a:r></a:p>`)
    .join('');
  return `<p:sp><p:nvSpPr><p:nvPr><p:ph type="${type}"/></p:nvPr></p:nvSpPr><p:txBody>${text}</p:txBody></p:sp>`;
}

const shapeTree = (shapes: string): string => `<p:cSld><p:spTree>${shapes}</p:spTree></p:cSld>`;

export function relations(targets: string[]): string {
  const list = targets.map((target, index) => `<Relationship Id="rId${index}" Target="${target}"/>`);
  return `<Relationships>${list.join('')}</Relationships>`;
}

/** A PPTX with numbered slides. Its files are numbered backwards, as if the slides had been reordered. */
export function pptx(slides: Slide[], parts: Record<string, string> = {}): Uint8Array {
  const fileOf = (index: number): string => `slide${slides.length - index}.xml`;
  const order = slides.map((_, index) => `<p:sldId id="${256 + index}" r:id="rId${index}"/>`).join('');
  const files: Record<string, string> = {
    'ppt/presentation.xml': `<p:presentation><p:sldIdLst>${order}</p:sldIdLst><p:sldSz cx="1000" cy="1000"/></p:presentation>`,
    'ppt/_rels/presentation.xml.rels': relations(slides.map((_, index) => `slides/${fileOf(index)}`)),
  };
  for (const [index, { title, body = [], notes, hidden, xml = '' }] of [...slides.entries()].reverse()) {
    const shapes = shape('title', [title]) + shape('body', body) + shape('sldNum', [`${index + 1}`]);
    files[`ppt/slides/${fileOf(index)}`] =
      `<p:sld show="${hidden ? 0 : 1}">${shapeTree(shapes + xml)}</p:sld>`;
    if (!notes) continue;
    files[`ppt/slides/_rels/${fileOf(index)}.rels`] = relations([`../notesSlides/${fileOf(index)}`]);
    files[`ppt/notesSlides/${fileOf(index)}`] = `<p:notes>${shapeTree(shape('body', [notes]))}</p:notes>`;
  }
  return zip({ ...files, ...parts });
}
