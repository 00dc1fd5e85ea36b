import { ANCHOR_STEP, STEP_COUNT } from '../../density/chain.ts';
import { isSameLength } from '../../density/rules.ts';
import type { Selection } from './selections.ts';

const ANCHORS_TRIED = 60;
const RUNGS_TRIED = 4;

/** The longest ladder of rising entity counts, around the best anchor that allows it. */
export function buildLadder(selections: Selection[], length: number): Selection[] {
  // Merit per word, discounted for missing the length in either direction.
  const quality = (selection: Selection): number =>
    (selection.worth / selection.length) * Math.exp(-4 * Math.log(selection.length / length) ** 2);
  const ranked = selections.toSorted((a, b) => quality(b) - quality(a));
  const anchors = ranked
    .slice(0, ANCHORS_TRIED)
    .filter((anchor, _, [first = anchor]) => quality(anchor) >= quality(first) * 0.6);

  let best: Selection[] = [];
  for (const anchor of anchors) {
    const peers = ranked.filter((peer) => isSameLength(peer.length, anchor.length));
    const below = climb(anchor, peers, ANCHOR_STEP - 1, (from, to) => isDenser(from, to));
    // With fewer steps below, readers would be shown another step than the anchor.
    const above = climb(
      anchor,
      peers,
      below.length === ANCHOR_STEP - 1 ? STEP_COUNT - ANCHOR_STEP : 0,
      (from, to) => isDenser(to, from),
    );
    const ladder = [...below.reverse(), anchor, ...above];
    if (ladder.length > best.length) best = ladder;
    if (best.length === STEP_COUNT) break;
  }
  return best;
}

/** Up to `count` selections, each following the one before, from the best that lead that far. */
function climb(
  from: Selection,
  peers: Selection[],
  count: number,
  follows: (from: Selection, to: Selection) => boolean,
): Selection[] {
  let best: Selection[] = [];
  const tried = new Set<number>();
  for (const peer of peers) {
    if (best.length === count || tried.size === RUNGS_TRIED * 2) break;
    if (tried.has(peer.entities) || !follows(from, peer)) continue;
    tried.add(peer.entities);
    const path = [peer, ...climb(peer, peers, count - 1, follows)];
    if (path.length > best.length) best = path;
  }
  return best;
}

function isDenser(step: Selection, before: Selection): boolean {
  if (step.entities <= before.entities || step.entities / step.length <= before.entities / before.length)
    return false;
  return step.members.some(({ entities }) =>
    entities.flat().some((key) => !before.members.some(({ keys }) => keys.includes(key))),
  );
}
