import type { Element } from '../markup.ts';
import { numeral } from '../numerals.ts';
import { inherited, type Styles, styleIdOf } from './word-styles.ts';
import { byAttribute, child, children, isOn, setting } from './xml.ts';

interface List {
  levels: (Element | undefined)[];
  /** The last number at each level. Lists that share a definition share these, and so continue one another. */
  counts: (number | undefined)[];
  /** Where levels start again, the first time that this list uses them. */
  restarts: Map<number, number>;
}

const LEVELS = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const LABEL_CHARACTERS = 100;

/** Word stores no list numbers, but counts them as it draws. Call the result with each paragraph in turn. */
export function wordNumbering(part: Element | undefined, styles: Styles): (paragraph: Element) => string {
  const lists = readLists(part, styles);
  return (paragraph) => {
    const holders = [paragraph, ...styles(styleIdOf(paragraph))];
    const list = lists.get(setting(inherited(holders, 'pPr', 'numPr', 'numId')));
    // A paragraph whose end is deleted or hidden runs into the next, and takes no number of its own.
    const mark = child(paragraph, 'pPr', 'rPr');
    if (!list || child(mark, 'del') || child(mark, 'moveFrom') || isOn(child(mark, 'vanish'))) return '';
    const linked = list.levels.findIndex(
      (level) => level && setting(level, 'pStyle') === (styleIdOf(paragraph) ?? ''),
    );
    const depth = Number(setting(inherited(holders, 'pPr', 'numPr', 'ilvl')) ?? Math.max(linked, 0));
    if (!list.levels[depth]) return '';
    advance(list, depth);
    return labelAt(list, depth);
  };
}

function readLists(part: Element | undefined, styles: Styles): Map<string | undefined, List> {
  const definitions = byAttribute(children(part, 'abstractNum'), 'w:abstractNumId');
  const instances = byAttribute(children(part, 'num'), 'w:numId');
  const definitionOf = (instance?: Element): Element | undefined =>
    definitions.get(setting(instance, 'abstractNumId'));
  const shared = new Map<
    Element | undefined,
    { levels: Map<string | undefined, Element>; counts: List['counts'] }
  >();

  function readList(instance: Element): List {
    // A definition may only point to a list style, whose own list has the levels.
    const listStyle = styles(setting(definitionOf(instance), 'numStyleLink'));
    const definition = definitionOf(
      instances.get(setting(inherited(listStyle, 'pPr', 'numPr', 'numId'))) ?? instance,
    );
    const common = shared.get(definition) ?? {
      levels: byAttribute(children(definition, 'lvl'), 'w:ilvl'),
      counts: [],
    };
    shared.set(definition, common);
    const overrides = byAttribute(children(instance, 'lvlOverride'), 'w:ilvl');
    const restarts = new Map<number, number>();
    const levels = LEVELS.map((depth) => {
      const start = setting(overrides.get(`${depth}`), 'startOverride');
      if (start) restarts.set(depth, Number(start));
      return child(overrides.get(`${depth}`), 'lvl') ?? common.levels.get(`${depth}`);
    });
    return { levels, counts: common.counts, restarts };
  }
  return new Map([...instances].map(([id, instance]) => [id, readList(instance)]));
}

function advance({ levels, counts, restarts }: List, depth: number): void {
  for (const [index, level] of levels.entries()) {
    const count = counts[index];
    if (index > depth) {
      if (depth < Number(setting(level, 'lvlRestart') ?? index)) counts[index] = undefined;
    } else if (index === depth || count === undefined) {
      counts[index] =
        restarts.get(index) ?? (count === undefined ? Number(setting(level, 'start') ?? 0) : count + 1);
      restarts.delete(index);
    }
  }
}

function labelAt({ levels, counts }: List, depth: number): string {
  const level = levels[depth];
  if (setting(level, 'numFmt') === 'bullet' || isOn(child(level, 'rPr', 'vanish'))) return '';
  const isLegal = isOn(child(level, 'isLgl'));
  return (setting(level, 'lvlText') ?? '').slice(0, LABEL_CHARACTERS).replace(/%([1-9])/g, (_, place) => {
    const count = counts[place - 1];
    const format = setting(levels[place - 1], 'numFmt');
    return count === undefined
      ? ''
      : numeral(count, isLegal && format !== 'decimalZero' ? 'decimal' : format);
  });
}
