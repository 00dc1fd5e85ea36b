import { type Element, textOf } from '../markup.ts';
import { drawingDialect } from './drawing-text.ts';
import { paragraphsOf } from './paragraphs.ts';
import type { Parts } from './parts.ts';
import { byAttribute, child, children, descendants, isOn, localName, setting } from './xml.ts';

/** A currency sign, digits with their grouping and decimals, a percent sign, and a unit. Dates and the rest aren't tried. */
const NUMBER_FORMAT = /^([^#0?]*)([#0,]*0)(?:\.(0+))?(%?)([^#0?,.]*)$/;

/** The text of the chart or SmartArt diagram that an element refers to, if it refers to one. */
export function graphicText(
  element: Element,
  parts: Parts,
  relations: Map<string | undefined, string>,
): string[] | undefined {
  const name = localName(element);
  if (name !== 'chart' && name !== 'relIds') return undefined;
  const part = parts.read(relations.get(element.attributes[name === 'chart' ? 'r:id' : 'r:dm']));
  return part && (name === 'chart' ? chartText(part) : diagramText(part));
}

/** Each item is followed by those under it. The file lists them in the order in which they were typed. */
function diagramText(model: Element): string[] {
  const points = byAttribute(children(child(model, 'ptLst'), 'pt'), 'modelId');
  const under = new Map<string | undefined, (string | undefined)[]>();
  const links = children(child(model, 'cxnLst'), 'cxn').map(({ attributes }) => attributes);
  for (const { type = 'parOf', srcId, destId } of links.sort((a, b) => Number(b.srcOrd) - Number(a.srcOrd)))
    if (type === 'parOf')
      under
        .set(srcId, under.get(srcId) ?? [])
        .get(srcId)
        ?.push(destId);

  const texts: string[][] = [];
  const waiting = [...points].flatMap(([id, { attributes }]) => (attributes.type === 'doc' ? [id] : []));
  while (waiting.length > 0) {
    const id = waiting.pop();
    const point = points.get(id);
    if (!point) continue;
    points.delete(id);
    texts.push(paragraphsOf(point, drawingDialect()));
    for (const next of under.get(id) ?? []) waiting.push(next);
  }
  return texts.flat();
}

/** Titles, then a line for each series. The file holds every value, but only those printed on the chart are read. */
function chartText(chart: Element): string[] {
  const titles = descendants(chart, 'title').flatMap((title) => [
    ...paragraphsOf(title, drawingDialect()),
    ...cachedValues(title).values(),
  ]);
  const hasTable = descendants(chart, 'dTable').length > 0;
  const plots = descendants(chart, 'plotArea').flatMap((area) =>
    area.children.filter((plot) => typeof plot !== 'string'),
  );
  const lines = plots.flatMap((plot) => {
    const plotLabels = child(plot, 'dLbls');
    return children(plot, 'ser').map((series) =>
      seriesText(series, child(series, 'dLbls') ?? plotLabels, hasTable),
    );
  });
  return [...titles, ...lines].filter(Boolean);
}

function seriesText(series: Element, labels: Element | undefined, hasTable: boolean): string {
  const name = descendants(child(series, 'tx'), 'v').map(textOf).join(' ');
  const values = printedValues(child(series, 'val'), labels, hasTable);
  const categories = cachedValues(child(series, 'cat'));
  const points = [...new Set([...categories.keys(), ...values.keys()])]
    .map((index) => [categories.get(index), values.get(index)].filter(Boolean).join(': '))
    .filter(Boolean);
  return [name, ...points].filter(Boolean).join(' | ');
}

function printedValues(
  data: Element | undefined,
  labels: Element | undefined,
  hasTable: boolean,
): Map<string | undefined, string> {
  const own = child(labels, 'numFmt')?.attributes;
  const format = own?.sourceLinked === '1' ? undefined : own?.formatCode;
  let values = new Map<string | undefined, string>();
  if (hasTable || isOn(child(labels, 'showVal'))) values = cachedValues(data, format);
  else if (isOn(child(labels, 'showPercent'))) {
    const amounts = [...cachedValues(data, 'General')];
    const total = amounts.reduce((sum, [, amount]) => sum + Number(amount), 0);
    values = new Map(
      amounts.map(([index, amount]) => [
        index,
        formatNumber(Number(amount) / total, format?.includes('%') ? format : '0%'),
      ]),
    );
  }
  for (const label of children(labels, 'dLbl'))
    if (isOn(child(label, 'delete'))) values.delete(setting(label, 'idx'));
  return values;
}

/** The copy that a chart keeps of some cells of its spreadsheet, by their position and as they are displayed. */
function cachedValues(data: Element | undefined, format?: string): Map<string | undefined, string> {
  const [code] = descendants(data, 'formatCode').map(textOf);
  const isNumeric = child(data, 'numRef') ?? child(data, 'numLit');
  // With several levels of categories, the first is the innermost.
  const points = descendants(descendants(data, 'lvl')[0] ?? data, 'pt');
  return new Map(
    points.map((point) => {
      const value = textOf(point).trim();
      return [
        point.attributes.idx,
        isNumeric ? formatNumber(Number(value), format ?? point.attributes.formatCode ?? code) : value,
      ];
    }),
  );
}

/** Gives nothing for a format that isn't understood, since 1 May is stored as 46143 and 25% as 0.25. */
function formatNumber(value: number, code = 'General'): string {
  if (!Number.isFinite(value)) return '';
  if (code === 'General') return String(Number(value.toPrecision(10)));
  const plain = code.slice(0, 100).replace(/;.*|[_*].|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|["\\]/g, '$1');
  const [, prefix = '', whole, decimals = '', percent = '', unit = ''] = plain.match(NUMBER_FORMAT) ?? [];
  if (!whole) return '';
  const digits = Math.min(decimals.length, 10);
  const number = Math.abs(percent ? value * 100 : value).toLocaleString('en', {
    useGrouping: whole.includes(','),
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
  return `${value < 0 ? '-' : ''}${prefix}${number}${percent}${unit}`.trim();
}
