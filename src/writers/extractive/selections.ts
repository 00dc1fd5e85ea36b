import type { TaggedCandidate } from './entities.ts';
import { similarity } from './shortlist.ts';

/** Some candidates that together could be a step. */
export interface Selection {
  members: TaggedCandidate[];
  length: number;
  entities: number;
  /** The merit of all its words, less what is said twice. */
  worth: number;
}

/** What is left of a sentence's merit without the one that its "he" or "however" refers to. */
const DANGLING = 0.6;
const KEPT_PER_CELL = 3;
const LENGTH_CELLS = 24;
const MAX_ENTITY_CELLS = 40;

/**
 * The best few selections for each length and entity count, up to `longest`. This is a knapsack: trying every
 * subset would take exponential time when a long summary is asked for.
 */
export function findSelections(candidates: TaggedCandidate[], longest: number): Selection[] {
  const entityStep = Math.ceil(longest / 8 / MAX_ENTITY_CELLS);
  const members = candidates.filter(({ required }) => required);
  const sum = (of: (member: TaggedCandidate) => number): number =>
    members.reduce((total, member) => total + of(member), 0);
  const start: Selection = {
    members,
    length: sum(({ length }) => length),
    entities: sum(({ entities }) => entities.length),
    worth: sum(({ merit, length }) => merit * length),
  };
  const cells = new Map<number, Selection[]>([[-1, [start]]]);
  const optional = candidates.filter(({ required }) => !required);
  for (const candidate of optional.sort((a, b) => a.position - b.position)) {
    const overlap = new Map(candidates.map((other) => [other, similarity(candidate, other)]));
    for (const base of [...cells.values()].flat()) {
      const length = base.length + candidate.length;
      if (length > longest && base.length > 0) continue;
      const repeated = base.members.reduce((most, member) => Math.max(most, overlap.get(member) ?? 0), 0);
      const dangles = candidate.leansOnPrevious && base.members.at(-1)?.position !== candidate.position - 1;
      const worth =
        base.worth + candidate.merit * candidate.length * (1 - repeated ** 2) * (dangles ? DANGLING : 1);
      const entities = base.entities + candidate.entities.length;
      const cell = Math.floor(entities / entityStep) * 1000 + Math.floor((length / longest) * LENGTH_CELLS);
      const kept = cells.get(cell) ?? [];
      const last = kept[KEPT_PER_CELL - 1];
      if (last && last.worth / last.length >= worth / length) continue;
      kept.push({ members: [...base.members, candidate], length, entities, worth });
      cells.set(cell, kept.sort((a, b) => b.worth / b.length - a.worth / a.length).slice(0, KEPT_PER_CELL));
    }
  }
  return [...cells.values()].flat().filter(({ members }) => members.length > 0);
}
