import type { Command } from 'commander';

export function registerEval(program: Command): void {
  program.command('eval').description('measure summaries as the Chain of Density paper does');
}
