import { ANCHOR_STEP, STEP_COUNT } from '../../density/chain.ts';
import { isSameLength, LENGTH_TOLERANCE } from '../../density/rules.ts';
import { textOfSpan } from '../../text/span.ts';
import { contentKeys } from '../../text/terms.ts';
import type { TaggedCandidate } from './entities.ts';
import { findSelections, type Selection } from './selections.ts';

type Follows = (from: Selection, to: Selection) => boolean;

const ANCHORS_TRIED = 60;
const STEPS_TRIED = 8;
/** The share of the best selection's quality that an anchor must have. More steps aren't worth a worse step 3. */
const ANCHOR_QUALITY = 0.75;
/** The bonus for keeping the anchor's sentences, so that the steps read as one summary growing denser. */
const KINSHIP = 0.2;

/** The longest chain of rising entity counts and densities, around the best anchor that allows it. */
export function buildChain(candidates: TaggedCandidate[], length: number): Selection[] {
  // Merit per word, discounted for missing the length in either direction.
  const quality = (selection: Selection): number =>
    (selection.worth / selection.length) * Math.exp(-4 * Math.log(selection.length / length) ** 2);
  const ranked = findSelections(candidates, length * (1 + LENGTH_TOLERANCE)).sort(
    (a, b) => quality(b) - quality(a),
  );
  const floor = ranked[0] ? quality(ranked[0]) * ANCHOR_QUALITY : 0;
  const isDenser = denserTest(candidates);

  let best: Selection[] = [];
  for (const anchor of ranked.slice(0, ANCHORS_TRIED)) {
    if (best.length === STEP_COUNT || quality(anchor) < floor) break;
    const appeal = (peer: Selection): number => quality(peer) * (1 + KINSHIP * sharedShare(peer, anchor));
    const peers = ranked
      .filter((peer) => isSameLength(peer.length, anchor.length))
      .sort((a, b) => appeal(b) - appeal(a));
    const below = climb(anchor, peers, ANCHOR_STEP - 1, isDenser);
    // Readers see step 3 or else the last, so steps go above the anchor only once it is third.
    const room = below.length === ANCHOR_STEP - 1 ? STEP_COUNT - ANCHOR_STEP : 0;
    const above = climb(anchor, peers, room, (from, to) => isDenser(to, from));
    const chain = [...below.reverse(), anchor, ...above];
    if (chain.length > best.length) best = chain;
  }
  return best;
}

function sharedShare(peer: Selection, anchor: Selection): number {
  return anchor.members.filter((member) => peer.members.includes(member)).length / anchor.members.length;
}

/** Up to `count` selections, each following the one before, from the best that lead that far. */
function climb(from: Selection, peers: Selection[], count: number, follows: Follows): Selection[] {
  let best: Selection[] = [];
  const tried = new Set<number>();
  for (const peer of peers) {
    if (best.length === count || tried.size === STEPS_TRIED) break;
    if (tried.has(peer.entities) || !follows(from, peer)) continue;
    tried.add(peer.entities);
    const path = [peer, ...climb(peer, peers, count - 1, follows)];
    if (path.length > best.length) best = path;
  }
  return best;
}

/** Whether a step has more entities than another, more per word too, and one that the other never mentions. */
function denserTest(candidates: TaggedCandidate[]): Follows {
  const said = new Map(candidates.map((candidate) => [candidate, new Set(contentKeys(candidate.text))]));
  const named = new Map(
    candidates.map((candidate) => [
      candidate,
      candidate.entities.flatMap((span) => contentKeys(textOfSpan(candidate.text, span))),
    ]),
  );
  return (step, before) =>
    step.entities > before.entities &&
    step.entities / step.length > before.entities / before.length &&
    step.members.some((member) =>
      named.get(member)?.some((key) => !before.members.some((other) => said.get(other)?.has(key))),
    );
}
