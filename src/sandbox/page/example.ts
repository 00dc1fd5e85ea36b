import type { Driver } from '../driver/driver.ts';
import type { Message } from '../workspace/message.ts';
import { ARTICLE, DISCUSSION } from './samples.ts';

/** Posts a discussion to try the app on, then has Maya ask for a summary as anyone would. */
export async function showExample(driver: Driver): Promise<void> {
  let thread: Message | undefined;
  for (const [person, text] of DISCUSSION) thread = await driver.as(person).post(text, { thread });
  await driver.as('maya').command(ARTICLE);
}
