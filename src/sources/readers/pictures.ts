// When pictures carry the content, and don't merely illustrate it. Sizes are shares of a page's or a slide's area.

/** Anything smaller is a logo or an icon. */
export const SMALLEST_SHARE = 0.05;

/** A slide with a few bullets beside a photo is ordinary, so a slide must have no more than a title. */
export const SPARSE = {
  page: { share: 0.15, words: 40 },
  slide: { share: 0.25, words: 15 },
};

/** Whether a page or slide has large pictures and few words beside them. */
export function isMostlyPictures(sheet: keyof typeof SPARSE, shares: number[], words: number): boolean {
  const covered = shares.reduce((sum, share) => sum + (share >= SMALLEST_SHARE ? share : 0), 0);
  return covered >= SPARSE[sheet].share && words <= SPARSE[sheet].words;
}
