import type { PDFPageProxy } from 'pdfjs-dist';
import type { Line } from '../print/line.ts';
import type { Box } from './drawing.ts';
import { transformBox } from './pen.ts';
import type { Row } from './rows.ts';
import { shownMatrix } from './trace.ts';

/** The parts of pdf.js's annotations that say what a field shows. */
interface Field {
  id: string;
  rect: Box;
  annotationFlags: number;
  fieldType?: string;
  fieldValue?: string | string[] | null;
  options?: { exportValue: string; displayValue: string }[];
  password?: boolean;
  checkBox?: boolean;
  radioButton?: boolean;
  exportValue?: string;
  buttonValue?: string;
}

/** The annotation flags Hidden and NoView. */
const UNSEEN = 0b100010;
const LABEL_END = /[:：]$/;

/** A form's fields with their values. These are read from the fields themselves, since many a program leaves them undrawn. */
export async function readFields(page: PDFPageProxy): Promise<{ ids: Set<string>; values: Line[] }> {
  const annotations: Field[] = await page.getAnnotations();
  const fields = annotations.filter(({ fieldType }) => fieldType && fieldType !== 'Sig');
  const values = fields.flatMap((field) => {
    const text = field.annotationFlags & UNSEEN ? '' : shownValue(field).replace(/\s+/g, ' ').trim();
    const [start, bottom, end, top] = transformBox(shownMatrix(page), field.rect);
    return text ? { text, start, end, height: Math.max(bottom + 3, top - 14), size: 10 } : [];
  });
  return { ids: new Set(fields.map(({ id }) => id)), values };
}

function shownValue({ fieldValue, options, password, ...field }: Field): string {
  if (field.checkBox) return fieldValue === field.exportValue && fieldValue !== 'Off' ? '☑' : '☐';
  if (field.radioButton) return fieldValue && fieldValue === field.buttonValue ? '☑' : '☐';
  if (password || field.fieldType === 'Btn') return '';
  return [fieldValue ?? []]
    .flat()
    .map((value) => options?.find(({ exportValue }) => exportValue === value)?.displayValue ?? value)
    .join(', ');
}

/** Puts each value beside the nearest text at its height, or else under the nearest text above it. */
export function placeValues(printed: Row[], added: Line[]): Row[] {
  const count = flattenedRows(printed);
  const rows = printed.slice(0, printed.length - count).map((row) => [...row]);
  const values = [...printed.slice(printed.length - count).flat(), ...added];
  for (const value of values.sort((a, b) => b.height - a.height || a.start - b.start)) {
    const distanceTo = (cell: Line): number =>
      Math.max(0, cell.start - value.end, value.start - cell.end) + Math.abs(cell.height - value.height);
    const nearest = (wanted: (cell: Line) => boolean): Line | undefined =>
      rows
        .flat()
        .filter(wanted)
        .sort((a, b) => distanceTo(a) - distanceTo(b))[0];
    const beside = nearest((cell) => isLevel(cell, value));
    const label = beside ?? nearest((cell) => cell.height > value.height);
    const at = rows.findIndex((row) => label && row.includes(label));
    const placed = { ...value, size: label?.size ?? value.size, height: beside?.height ?? value.height };
    const row = beside && rows[at];
    if (row) row.splice(row.findLastIndex((cell) => cell.start <= value.start) + 1, 0, placed);
    else rows.splice(at + 1, 0, [placed]);
  }
  return rows;
}

function isLevel(a: Line, b: Line): boolean {
  return Math.abs(a.height - b.height) < a.size * 0.8;
}

/** A form that was printed to PDF has its values last. This counts the final rows that each stand after a label. */
function flattenedRows(rows: Row[]): number {
  const labels = rows.flat().filter(({ text }) => LABEL_END.test(text));
  const followsLabel = ([first]: Row): boolean =>
    labels.some((label) => first && isLevel(label, first) && label.end <= first.start);
  const count = rows.length - 1 - rows.findLastIndex((row) => !followsLabel(row));
  return count > 1 ? count : 0;
}
