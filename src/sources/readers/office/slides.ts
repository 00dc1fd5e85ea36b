import type { Extracted } from '../../extracted.ts';
import { checkPages } from '../../size.ts';
import { childElements, type Element } from '../markup.ts';
import { drawingDialect } from './drawing-text.ts';
import { graphicText } from './graphics.ts';
import { paragraphsOf } from './paragraphs.ts';
import { type Parts, relationsOf, requirePart } from './parts.ts';
import { type Box, readingOrder } from './reading-order.ts';
import { type Content, reliesOnPictures } from './slide-pictures.ts';
import { child, descendants, localName } from './xml.ts';

/** A shape, and how the groups around it move and scale it. */
interface Shape {
  element: Element;
  place(box: Box): Box;
}

/** A layout or master: its placeholders by `idx` and by type, and for a master the style of body text. */
interface Template {
  placeholders: Map<string, Element>;
  bodyStyle?: Element;
  master?: Template;
}

export const PRESENTATION = 'ppt/presentation.xml';
/** The slide number, date, header and footer. */
const FURNITURE = /^(?:sldNum|dt|hdr|ftr)$/;
const NOWHERE: Box = { x: 0, y: 0, width: 0, height: 0 };

export function extractSlides(parts: Parts): Extracted {
  const presentation = requirePart(parts, PRESENTATION);
  // File names keep the order in which slides were made. Only this list has the order in which they are shown.
  const order = descendants(presentation, 'sldId').flatMap(({ attributes }) => attributes['r:id'] ?? []);
  checkPages(order.length);
  const paths = relationsOf(parts, PRESENTATION);
  const size = child(presentation, 'sldSz')?.attributes;
  const whole: Box = { x: 0, y: 0, width: Number(size?.cx), height: Number(size?.cy) };
  const isOffSlide = ({ x, y, width, height }: Box): boolean =>
    x + width < 0 || y + height < 0 || x >= whole.width || y >= whole.height;
  const templates = new Map<string, Template>();
  const pictured: number[] = [];
  let title: string | undefined;

  const passages = order.flatMap((id, index) => {
    const path = paths.get(id) ?? '';
    const slide = requirePart(parts, path);
    if (/^(?:0|false)$/.test(slide.attributes.show ?? '')) return [];
    const relations = relationsOf(parts, path);
    const layout = readTemplate(parts, related(relations, 'slideLayouts'), templates);
    const contents = contentsOf(slide, layout, (element) => graphicText(element, parts, relations));
    if (
      reliesOnPictures(
        slide,
        contents.filter((box) => !isOffSlide(box)),
        whole,
      )
    )
      pictured.push(index + 1);
    const boxes = contents.filter(({ paragraphs }) => paragraphs.length > 0);
    const headings = boxes.filter(({ isTitle }) => isTitle);
    title ??= headings[0]?.paragraphs.join(' ') ?? '';
    const body = readingOrder(boxes.filter((box) => !box.isTitle && !isOffSlide(box)));
    const notes = contentsOf(parts.read(related(relations, 'notesSlides')));
    return [...headings, ...body, ...notes].flatMap(({ paragraphs }) =>
      paragraphs.map((text) => ({ text, place: { slide: index + 1 } })),
    );
  });
  return {
    title,
    kind: 'slides',
    passages,
    omitted: pictured.length > 0 ? [{ what: 'pictures', slides: pictured }] : [],
  };
}

/** From back to front. */
function contentsOf(
  slide: Element | undefined,
  layout?: Template,
  referredTo?: (element: Element) => string[] | undefined,
): Content[] {
  return shapesIn(child(slide, 'cSld', 'spTree')).flatMap(({ element, place }) => {
    const placeholder = placeholderOf(element);
    if (FURNITURE.test(placeholder?.type ?? '')) return [];
    // A placeholder has the position and the numbering of its layout's, unless it sets its own.
    const inLayout =
      placeholder &&
      (layout?.placeholders.get(placeholder.idx) ?? layout?.placeholders.get(placeholder.type));
    const type = ((inLayout && placeholderOf(inLayout)) ?? placeholder)?.type;
    const lineage = [element, inLayout, layout?.master?.placeholders.get(type ?? '')];
    const listStyles = lineage.map((shape) => child(shape, 'txBody', 'lstStyle'));
    if (type === 'body') listStyles.push(layout?.master?.bodyStyle);
    const paragraphs = paragraphsOf(element, { ...drawingDialect(listStyles), referredTo });
    const frame = lineage.map((shape) => child(shape, 'spPr', 'xfrm') ?? child(shape, 'xfrm')).find(Boolean);
    const box = frame ? place(boxOf(frame, 'off', 'ext')) : NOWHERE;
    const isPicture = descendants(element, 'blipFill').length > 0;
    return paragraphs.length > 0 || isPicture
      ? [{ ...box, paragraphs, isTitle: type === 'title', isPicture }]
      : [];
  });
}

/** The visible shapes, taken out of their groups. */
function shapesIn(group: Element | undefined, place = (box: Box): Box => box): Shape[] {
  return (group ? childElements(group) : []).flatMap((element) => {
    const name = localName(element);
    if (/^(?:1|true)$/.test(child(childElements(element)[0], 'cNvPr')?.attributes.hidden ?? '')) return [];
    if (name === 'AlternateContent') return shapesIn(child(element, 'Choice'), place);
    if (name === 'sp' || name === 'pic' || name === 'graphicFrame') return [{ element, place }];
    if (name !== 'grpSp') return [];
    const frame = child(element, 'grpSpPr', 'xfrm');
    const outer = place(boxOf(frame, 'off', 'ext'));
    const inner = boxOf(frame, 'chOff', 'chExt');
    return shapesIn(element, inner.width && inner.height ? (box) => rescale(box, inner, outer) : place);
  });
}

function rescale({ x, y, width, height }: Box, from: Box, to: Box): Box {
  const across = to.width / from.width;
  const down = to.height / from.height;
  return {
    x: to.x + (x - from.x) * across,
    y: to.y + (y - from.y) * down,
    width: width * across,
    height: height * down,
  };
}

function boxOf(frame: Element | undefined, offset: string, extent: string): Box {
  const { x, y } = child(frame, offset)?.attributes ?? {};
  const { cx, cy } = child(frame, extent)?.attributes ?? {};
  return { x: Number(x) || 0, y: Number(y) || 0, width: Number(cx) || 0, height: Number(cy) || 0 };
}

/** Of the types, a master has only `title`, `body` and the furniture. */
function placeholderOf(shape: Element): { type: string; idx: string } | undefined {
  const placeholder = child(childElements(shape)[0], 'nvPr', 'ph');
  if (!placeholder) return undefined;
  const { type = 'body', idx = '' } = placeholder.attributes;
  if (/^(?:title|ctrTitle)$/.test(type)) return { type: 'title', idx };
  return { type: FURNITURE.test(type) ? type : 'body', idx };
}

function readTemplate(parts: Parts, path: string, known: Map<string, Template>): Template {
  const template: Template = known.get(path) ?? { placeholders: new Map() };
  if (known.has(path)) return template;
  known.set(path, template);
  const part = parts.read(path);
  for (const { element } of shapesIn(child(part, 'cSld', 'spTree')).reverse())
    for (const key of Object.values(placeholderOf(element) ?? {}))
      if (key) template.placeholders.set(key, element);
  template.bodyStyle = child(part, 'txStyles', 'bodyStyle');
  if (path.includes('/slideLayouts/'))
    template.master = readTemplate(parts, related(relationsOf(parts, path), 'slideMasters'), known);
  return template;
}

function related(relations: Map<string | undefined, string>, folder: string): string {
  return [...relations.values()].find((path) => path.startsWith(`ppt/${folder}/`)) ?? '';
}
