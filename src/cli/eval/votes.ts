import { loadConfig } from '../../config.ts';
import { nameOf, readJsonLines } from '../../evaluation/json-lines.ts';
import { measurePreference } from '../../evaluation/preference.ts';
import { ballotLineSchema } from '../../evaluation/records.ts';
import { reportPreference } from '../../evaluation/reports.ts';
import { Failure } from '../../failure.ts';

async function fileBallots(path: string): Promise<number[][]> {
  return (await readJsonLines(path, ballotLineSchema)).map((line) => line.votes ?? []);
}

async function storedBallots(workspace?: string): Promise<number[][]> {
  const { openDatabase } = await import('../../store/database.ts');
  const { ballots } = await import('../../store/votes.ts');
  const database = await openDatabase(loadConfig());
  return ballots(database, workspace).finally(() => database.destroy());
}

export async function votes(
  path: string | undefined,
  flags: { workspace?: string; json?: boolean },
): Promise<void> {
  if (path !== undefined && flags.workspace) throw new Failure('eval_votes_twice');
  const preference = measurePreference(
    await (path === undefined ? storedBallots(flags.workspace) : fileBallots(path)),
  );
  if (preference.votes === 0)
    throw path === undefined
      ? new Failure('eval_no_stored_votes')
      : new Failure('eval_no_votes', { path: nameOf(path) });
  console.log(flags.json ? JSON.stringify(preference, null, 2) : reportPreference(preference));
}
