#!/usr/bin/env node
import module from 'node:module';
import { Command } from 'commander';
import { Failure } from '../failure.ts';
import { readPackageFile } from '../package.ts';
import { proxySettings, useProxy } from '../proxy.ts';
import { registerEval } from './eval/register.ts';

const INPUT = 'a link, a file, or - for standard input';

// Node 22 and later can keep compiled code between runs. The variable passes that on to the worker threads.
const { enableCompileCache } = module as { enableCompileCache?: () => { directory?: string } };
process.env.NODE_COMPILE_CACHE ??= enableCompileCache?.().directory ?? '';

// Each command loads on use, so that `cod --help` pays for none of them.
const program = new Command('cod')
  .description('Summarize links, files and Slack threads with Chain of Density.')
  .version(JSON.parse(readPackageFile('package.json')).version);

program.hook('preAction', async (_, command) => {
  // The tagger takes longer to load than everything else together, so its thread starts first.
  if (command.name() === 'summarize') (await import('../writers/analysis.ts')).startAnalysis('en');
  const { loadEnvironment } = await import('../config.ts');
  await useProxy(proxySettings(loadEnvironment()));
});

program
  .command('start')
  .description('run the Slack app, or the sandbox when Slack is not configured')
  .action(async () => (await import('./start.ts')).start());

program
  .command('summarize')
  .description('print a summary')
  .argument('<input>', INPUT)
  .option('--step <1-5>', 'the step to print, from sparse to dense (default: 3)')
  .option('--all', 'print every step')
  .option('--lang <language>', "the summary's language, such as ja (default: the source's)")
  .option('--words <20-300>', 'the length of each step (default: 80)')
  .option('--focus <topic>', 'what the summary should be about')
  .option('--private', 'accepted as in Slack; this command never posts or stores anything')
  .option('--json', 'print the whole chain with its measurements')
  .action(async (input, flags) => (await import('./summarize.ts')).summarize(input, flags));

program
  .command('read')
  .description('print the text that would be summarized')
  .argument('<input>', INPUT)
  .action(async (input) => (await import('./read.ts')).read(input));

program
  .command('doctor')
  .description('check the settings, Slack, the model and the database')
  .action(async () => (await import('./doctor.ts')).doctor());

program
  .command('usage')
  .description('print requests and tokens by day, person and channel')
  .option('--days <number>', 'how many days, today included', '30')
  .option('--workspace <id>', 'only this workspace')
  .option('--json', 'print the same as JSON')
  .action(async (flags) => (await import('./records.ts')).usage(flags));

program
  .command('erase')
  .description("delete one person's requests, summaries, votes, settings and usage")
  .argument('<member-id>', 'as under “Copy member ID” in their profile')
  .action(async (user) => (await import('./records.ts')).erase(user));

registerEval(program);

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

try {
  await program.parseAsync();
} catch (error) {
  const message = error instanceof Failure ? error.message : `Unexpected error: ${String(error)}`;
  process.stderr.write(`cod: ${message}\n`, () => process.exit(1));
}
