import type { Draft } from '../../../src/density/chain.ts';

/** An invented story, with a chain that meets every rule at 40 words. */
export const BRIDGE = `The council of Harwick voted on Monday to replace the Mill Lane bridge, which has been closed since a flood in March. The new bridge will cost $4.2 million and should open in June 2031.

Mayor Dana Okafor said that shops on the east bank have lost much of their trade, because customers must now drive around by way of Stanmoor. She called the vote the end of a long and anxious year for the town.

The builder, Teller Engineering, will run a free ferry until the work ends. Its director, Paul Rennick, said that the old stone piers would be kept and that the new deck would sit higher above the river than the old one did.`;

export const [ONE, TWO, THREE, FOUR, FIVE]: [Draft, Draft, Draft, Draft, Draft] = [
  {
    missing: ['Harwick'],
    summary:
      'The council of Harwick has voted to replace a local bridge that was closed by a flood. The mayor says that nearby shops have lost trade. The builder of the costly new crossing will run a free ferry.',
  },
  {
    missing: ['Mill Lane'],
    summary:
      'The council of Harwick has voted to replace the Mill Lane bridge, closed by a flood. The mayor says that nearby shops have lost trade. The builder of the costly new crossing will run a free ferry.',
  },
  {
    missing: ['Dana Okafor'],
    summary:
      'Mayor Dana Okafor says shops in Harwick have lost trade since a flood closed the Mill Lane bridge. The council has voted to replace it. The builder of the costly new crossing will run a free ferry.',
  },
  {
    missing: ['$4.2 million'],
    summary:
      'A $4.2 million crossing will replace the flooded Mill Lane bridge in Harwick after a council vote. Mayor Dana Okafor says shops have lost trade since it closed. The builder will run a free ferry until then.',
  },
  {
    missing: ['Teller Engineering', 'June 2031'],
    summary:
      'Teller Engineering will build a $4.2 million crossing to replace the flooded Mill Lane bridge in Harwick. Mayor Dana Okafor says shops have lost trade. A free ferry will run until the opening in June 2031.',
  },
];

export const CHAIN: Draft[] = [ONE, TWO, THREE, FOUR, FIVE];

export const BRIDGE_JA = `青葉市の市議会は月曜日、3月の洪水で通行止めになっている水車橋の架け替えを決めた。新しい橋の建設費は4億2000万円で、2031年6月の開通を目指す。

田中恵子市長は、東岸の商店が売り上げの多くを失ったと述べた。買い物客は現在、川下の松原町まで遠回りをしなければならない。市長は今回の決定について、長く不安だった一年の区切りになると話した。

工事を請け負う山川建設は、完成まで無料の渡し船を運航する。同社の佐藤一郎社長によると、古い石造りの橋脚は残し、新しい橋桁は以前より高い位置に架けるという。`;

export function edited(draft: Draft, from: string, to: string): Draft {
  return { ...draft, summary: draft.summary.replace(from, to) };
}
