import type { HomeView, KnownBlock, PlainTextOption } from '@slack/types';
import { readingCaveats, unsupportedCaveat } from '../../caveats.ts';
import { ANCHOR_STEP, STEP_COUNT, stepAt } from '../../density/chain.ts';
import { PAPER_VOTE_SHARES } from '../../evaluation/paper.ts';
import type { Locale } from '../../phrases/phrase.ts';
import { type PhraseName, say } from '../../phrases/phrases.ts';
import type { Digest } from '../../store/digests.ts';
import type { Preference } from '../../store/preferences.ts';
import type { Usage } from '../../store/spending.ts';
import type { JobWithChain } from '../../store/summaries.ts';
import type { Watch } from '../../store/watches.ts';
import { ACTIONS } from './actions.ts';
import { clip, leaf, note, paragraph, plainText } from './blocks.ts';
import { titleLine } from './heading.ts';
import { helpView } from './help.ts';
import { digestBlocks, watchesBlock } from './settings.ts';
import { usageBlocks } from './usage.ts';

export interface Home {
  locale: Locale;
  preference: Preference;
  recent: JobWithChain[];
  /** For each step. */
  votes: number[];
  /** Only for an admin. */
  usage?: Usage;
  digests: Digest[];
  watches: Watch[];
  reaction: string;
}

const AUTOMATIC = 'automatic';
const LANGUAGES = ['en', 'ja', 'zh', 'ko', 'de', 'es', 'fr', 'it', 'pt'];
const STEPS = Array.from({ length: STEP_COUNT }, (_, index) => index + 1);

const option = (label: string, value: string): PlainTextOption => ({ text: plainText(label), value });

function select(label: string, action: string, options: PlainTextOption[], chosen: string): KnownBlock {
  const initial_option = options.find(({ value }) => value === chosen);
  const accessory = { type: 'static_select', action_id: action, options, initial_option } as const;
  return { type: 'section', text: plainText(label), accessory };
}

function defaults({ locale, preference }: Home): KnownBlock[] {
  const names = new Intl.DisplayNames(locale, { type: 'language' });
  const steps = STEPS.map((step) => option(say(locale, 'stepName', { step }), String(step)));
  const languages = [
    option(say(locale, 'automatic'), AUTOMATIC),
    ...LANGUAGES.map((code) => option(names.of(code) ?? code, code)),
  ];
  return [
    select(say(locale, 'homeStep'), ACTIONS.defaultStep, steps, String(preference.step ?? ANCHOR_STEP)),
    select(say(locale, 'homeLanguage'), ACTIONS.defaultLanguage, languages, preference.language ?? AUTOMATIC),
  ];
}

function summaries({ locale, preference, recent }: Home): KnownBlock[] {
  return recent.flatMap(({ job: { heading }, chain }) => {
    const step = stepAt(chain, preference.step ?? ANCHOR_STEP);
    if (!step || !heading) return [];
    const warnings = [unsupportedCaveat([step], locale) ?? [], readingCaveats(heading, locale, chain)].flat();
    return [paragraph(...titleLine(heading), leaf(clip(step.summary, 700))), ...warnings.map(note)];
  });
}

function tally({ locale, votes }: Home): KnownBlock[] {
  const total = votes.reduce((sum, count) => sum + count, 0);
  const lines = votes
    .map((count) => (100 * count) / total)
    .flatMap((share, index) => [
      leaf('█'.repeat(Math.round(share / 10)).padEnd(10, '░'), { code: true }),
      leaf(
        `  ${say(locale, 'homeShare', {
          step: index + 1,
          team: Math.round(share),
          votes: votes[index] ?? 0,
          paper: Math.round(PAPER_VOTE_SHARES[index] ?? 0),
        })}\n`,
      ),
    ]);
  return [paragraph(...lines), note(say(locale, 'homeVotesNote'))];
}

export function homeView(home: Home): HomeView {
  const header = (phrase: PhraseName): KnownBlock => ({
    type: 'header',
    text: plainText(say(home.locale, phrase)),
  });
  const { locale, digests, watches, votes } = home;
  const sections: [PhraseName, KnownBlock[]][] = [
    ['homeRecent', summaries(home)],
    ['homeDigests', digests.flatMap((digest) => digestBlocks(digest, locale))],
    ['homeWatches', watches.length > 0 ? [watchesBlock(watches)] : []],
    ['homeHelp', helpView(locale, home.reaction).blocks],
    ['homeDefaults', defaults(home)],
    ['homeUsage', home.usage ? usageBlocks(home.usage, locale) : []],
    ['homeVotes', votes.some(Boolean) ? tally(home) : []],
  ];
  return {
    type: 'home',
    blocks: sections.flatMap(([title, blocks]) => (blocks.length > 0 ? [header(title), ...blocks] : [])),
  };
}
