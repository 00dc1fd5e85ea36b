/** Where a shape is on its slide, from the top left corner. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface TextBox extends Box {
  paragraphs: string[];
}

/** Boxes are drawn by hand and larger than their text, so this share of each edge may overlap a neighbour. */
const SLACK = 0.15;
/** More boxes than this are a drawing, not a layout, and the search for columns takes cubic time. */
const MAX_ARRANGED = 150;

/** Orders boxes as a person reads them: downwards, and a column at a time where they stand in columns. */
export function readingOrder(boxes: TextBox[]): TextBox[] {
  const groups = boxes.length > 1 && boxes.length <= MAX_ARRANGED ? divide(boxes) : [];
  return groups.length > 1 ? groups.flatMap(readingOrder) : boxes.toSorted((a, b) => a.y - b.y || a.x - b.x);
}

function divide(boxes: TextBox[]): TextBox[][] {
  const rows = split(boxes, 'y', 'height');
  const columns = columnsOf(boxes);
  if (columns.length > 1) return rows.length > 1 && isReadAcross(rows, columns) ? rows : columns;
  // Something spans the columns, such as a lead-in or a conclusion. The rows between those stay together.
  const sections: TextBox[][] = [];
  for (const row of rows) {
    const last = sections.at(-1) ?? [];
    const count = columnsOf(last).length;
    if (count > 1 && columnsOf([...last, ...row]).length === count) last.push(...row);
    else sections.push([...row]);
  }
  return sections;
}

/** In a grid, the short texts lead: labels down the left side are read across, and headings along the top downwards. */
function isReadAcross(rows: TextBox[][], columns: TextBox[][]): boolean {
  if (rows.some((row) => columnsOf(row).length < 2)) return false;
  const [left = [], right = []] = columns;
  const leftLeads = meanOf(columns.slice(1).flat(), lengthOf) / meanOf(left, lengthOf);
  const topLeads = meanOf(rows.slice(1).flat(), lengthOf) / meanOf(rows[0] ?? [], lengthOf);
  // Columns that are compared with one another are equally wide. A column of labels is not.
  const widths = meanOf(left, ({ width }) => width) / meanOf(right, ({ width }) => width);
  const isUneven = widths < 0.8 || widths > 1.25;
  return isUneven ? topLeads < Math.max(2, leftLeads) : leftLeads > Math.max(2, topLeads);
}

function columnsOf(boxes: TextBox[]): TextBox[][] {
  return split(boxes, 'x', 'width');
}

/** Cuts wherever a straight line can pass between the boxes. */
function split(boxes: TextBox[], start: 'x' | 'y', size: 'width' | 'height'): TextBox[][] {
  const from = (box: Box): number => box[start] + box[size] * SLACK;
  const groups: TextBox[][] = [];
  let end = Number.NEGATIVE_INFINITY;
  for (const box of boxes.toSorted((a, b) => from(a) - from(b))) {
    if (from(box) > end) groups.push([]);
    groups.at(-1)?.push(box);
    end = Math.max(end, box[start] + box[size] * (1 - SLACK));
  }
  return groups;
}

function lengthOf({ paragraphs }: TextBox): number {
  return paragraphs.join('').length;
}

function meanOf(boxes: TextBox[], measure: (box: TextBox) => number): number {
  return boxes.reduce((sum, box) => sum + measure(box), 0) / boxes.length;
}
