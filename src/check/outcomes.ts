import type { Outcome } from '../density/chain.ts';
import type { CheckedSentence } from './check.ts';

const KIND = /^(decided|todo|open): */;
const LABEL = /^(?:decided|todo|open|owner|due): */;

/** An outcome as one sentence to check: `todo: Stub the sandbox | owner: Priya | due: Thursday`. */
export function outcomeLine({ kind, sentence, owner, due }: Outcome): string {
  return [`${kind}: ${sentence}`, owner && `owner: ${owner}`, due && `due: ${due}`]
    .filter(Boolean)
    .join(' | ');
}

export function isOutcomeLine(text: string): boolean {
  return KIND.test(text);
}

/** The outcome as the check left its line. */
export function applyToOutcome(outcome: Outcome, line: CheckedSentence): Outcome {
  const { kind, sentence, owner, due } = line.corrected ? parse(line.citation.sentence, outcome) : outcome;
  // The writer's citation starts where the matter was settled, so it stays unless the check found it wrong.
  const agrees = !line.citedByModel || outcome.support.some((quote) => line.citation.support.includes(quote));
  const { support, places } =
    agrees && !line.corrected && outcome.support.length > 0 ? outcome : line.citation;
  const unsupported = line.unsupported
    .flatMap((fault) => fault.split(' | '))
    .map((words) => {
      const bare = words.replace(LABEL, '');
      return bare && [sentence, owner, due].some((part) => part?.includes(bare)) ? bare : sentence;
    });
  return {
    kind,
    sentence,
    ...(owner && { owner }),
    ...(due && { due }),
    support,
    ...(places && { places }),
    unsupported: [...new Set(unsupported)],
  };
}

function parse(line: string, before: Outcome): Pick<Outcome, 'kind' | 'sentence' | 'owner' | 'due'> {
  const [head = '', ...fields] = line.split(/\| ?(?=owner:|due:)/).map((part) => part.trim());
  const field = (label: string): string | undefined =>
    fields.find((text) => text.startsWith(label))?.replace(LABEL, '');
  return {
    kind: (KIND.exec(head)?.[1] as Outcome['kind'] | undefined) ?? before.kind,
    sentence: head.replace(KIND, '') || before.sentence,
    owner: field('owner:'),
    due: field('due:'),
  };
}
