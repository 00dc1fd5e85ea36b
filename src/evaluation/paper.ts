// Figures from Adams et al. 2023 (arXiv 2309.04269): GPT-4 on 100 CNN/DailyMail articles.

/** The percentage of first-place votes that each step won. */
export const PAPER_VOTE_SHARES: number[] = [8.3, 30.8, 23.0, 22.5, 15.5];

/** The mean entity density of each step. */
export const PAPER_DENSITIES: number[] = [0.089, 0.129, 0.148, 0.158, 0.167];
