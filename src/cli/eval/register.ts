import type { Command } from 'commander';

const CHAINS = 'JSON Lines of {id, article, steps: [{summary}]}, or - for standard input';
const CONCURRENCY = ['--concurrency <1-64>', 'articles in progress at once (default: 4)'] as const;
const JSON_FLAG = ['--json', 'print the figures as JSON'] as const;

export function registerEval(program: Command): void {
  const evaluate = program
    .command('eval')
    .description('measure summaries as the Chain of Density paper does');

  evaluate
    .command('run')
    .description('write a chain for each article')
    .argument('<articles>', 'JSON Lines of {id, article}, or - for standard input')
    .option('-o, --out <file>', 'add the chains to this file, resuming where it stops (default: print them)')
    .option('--vanilla', 'also ask the model for a plain summary, as a baseline')
    .option('--lang <language>', "the summaries' language (default: each article's)")
    .option('--words <20-300>', 'the length of each step (default: 80)')
    .option(...CONCURRENCY)
    .action(async (path, flags) => (await import('./run.ts')).run(path, flags));

  evaluate
    .command('stats')
    .description('measure density, abstraction, fusion and the rules at each step')
    .argument('<chains>', CHAINS)
    .option('--chart <file.svg>', 'also draw the figures')
    .option(...JSON_FLAG)
    .action(async (path, flags) => (await import('./stats.ts')).stats(path, flags));

  evaluate
    .command('judge')
    .description('have the model rate each step, and compare its ratings with votes')
    .argument('<chains>', CHAINS)
    .option('-o, --out <file>', 'keep every rating in this file, resuming where it stops')
    .option(...CONCURRENCY)
    .option(...JSON_FLAG)
    .action(async (path, flags) => (await import('./judge.ts')).judge(path, flags));

  evaluate
    .command('votes')
    .description('show which step people prefer')
    .argument('[file]', 'JSON Lines of {votes: [step]}, or - (default: the votes cast in Slack)')
    .option('--workspace <id>', 'count only the stored votes of this workspace')
    .option(...JSON_FLAG)
    .action(async (path, flags) => (await import('./votes.ts')).votes(path, flags));

  evaluate
    .command('export')
    .description('print chains as chat fine-tuning examples')
    .argument('<chains>', CHAINS)
    .option('--strict', 'only chains that meet all three rules')
    .action(async (path, flags) => (await import('./export.ts')).exportExamples(path, flags));
}
