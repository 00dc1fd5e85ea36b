import type { Driver } from '../driver/driver.ts';
import type { Seed } from '../driver/seed.ts';
import { channels } from '../workspace/directory.ts';
import type { Message } from '../workspace/message.ts';
import { ARTICLE, DISCUSSION } from './samples.ts';

/** Gives #launch a past and #general a discussion, then has Maya ask for a summary as anyone would. */
export async function showExample(driver: Driver, now: number): Promise<void> {
  // The page's two people live where its reader does, so "today" means the same to the app and the reader.
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const tz = Intl.supportedValuesOf('timeZone').includes(timeZone) ? timeZone : 'UTC';
  for (const name of ['maya', 'yuki']) driver.as(name, { tz });

  driver.seed(channels.launch, exampleWeek(now));
  let thread: Message | undefined;
  for (const [person, text] of DISCUSSION) thread = await driver.as(person).post(text, { thread });
  // A mention, since a command's paste isn't kept, and so couldn't be asked about.
  await driver.as('maya').post(`@cod ${ARTICLE}`);
}

/** A fictional week in #launch, in this computer's working hours, that ends shortly before `now`. */
export function exampleWeek(now: number): Seed[] {
  const day = (daysAgo: number, hour: number, minute: number): number => {
    const date = new Date(now);
    date.setDate(date.getDate() - daysAgo);
    return date.setHours(hour, minute, 0, 0);
  };
  const minutesAgo = (minutes: number): number => now - minutes * 60_000;
  const say = (at: number, by: string, text: string, ...replies: Seed[]): Seed => ({ at, by, text, replies });
  const alert = (at: number, title: string, value: string): Seed => ({
    at,
    by: 'deploybot',
    fields: { attachments: [{ fallback: title, title, fields: [{ title: 'Details', value }] }] },
  });

  return [
    say(
      day(6, 9, 12),
      'theo',
      'Morning, all. Beacon, the new billing portal, opens to customers in three weeks. Still to do:\n• choose where to hold the launch event\n• move 12,000 old invoices across\n• finish the pricing page and the Japanese help pages',
    ),
    { at: day(6, 9, 40), by: 'gil', joins: true },
    say(
      day(6, 9, 44),
      'gil',
      'Hello! I am the freelance designer for the pricing page. Shout if you need anything drawn.',
    ),
    say(
      day(6, 11, 5),
      'maya',
      'Where should we hold the launch event? I have two quotes for 120 guests: the Glasshouse at $9,500 and Pier 4 at $7,200.',
      say(
        day(6, 11, 18),
        'priya',
        'The Glasshouse has its own streaming equipment. At Pier 4 we would have to rent it, for about $1,500.',
      ),
      say(day(6, 11, 31), 'gil', 'It also has much better light for photographs.'),
      say(day(6, 13, 2), 'theo', 'Then we are going with the Glasshouse. I will ask them to hold the date.'),
    ),
    alert(day(5, 8, 3), 'Beacon 0.9.1 deployed to staging', '14 changes, all checks passed'),
    say(
      day(5, 10, 20),
      'priya',
      'The first trial of the invoice migration is done: 11,640 of 12,000 invoices came across correctly. The other 360 have totals that are slightly off.',
      say(day(5, 10, 34), 'theo', 'Is there any pattern to the 360?'),
      say(
        day(5, 11, 50),
        'priya',
        'They are all in yen. The importer assumes that every currency has two decimal places, and rounds the tax on each line.',
      ),
      say(
        day(5, 12, 6),
        'yuki',
        'Japanese invoices must round the tax once for each rate, never line by line. I can send you ten real ones to test against.',
      ),
      say(day(5, 12, 15), 'priya', 'Yes, please. I will fix the importer and run the whole migration again.'),
      say(
        minutesAgo(95),
        'priya',
        'The second run has finished, and all 12,000 invoices match, the yen ones included. The migration no longer blocks the launch.',
      ),
    ),
    say(
      day(4, 9, 30),
      'gil',
      'I have two drafts of the pricing page. One shows the three plans side by side, and the other is a slider by number of seats.',
    ),
    say(day(4, 9, 41), 'theo', 'The slider is fun, but can you compare plans with it on a phone?'),
    say(
      day(4, 9, 47),
      'gil',
      'Not easily. In my test, 4 of 5 people found the right plan with the columns, and only 2 of 5 with the slider.',
    ),
    say(
      day(4, 9, 55),
      'maya',
      'That settles it: the pricing page gets three columns. Gil, please put the yearly price first.',
    ),
    say(day(4, 9, 58), 'gil', 'Will do 👍'),
    alert(day(4, 14, 10), 'Beacon 0.9.2 failed on staging', 'The PDF export test timed out after 60 s'),
    alert(day(4, 14, 52), 'Beacon 0.9.3 deployed to staging', '2 changes, all checks passed'),
    { at: day(3, 9, 2), by: 'Kenji', joins: true },
    say(
      day(3, 9, 25),
      'yuki',
      '日本語のヘルプページは24本のうち18本まで翻訳が終わりました。「invoice」の訳を「請求書」と「インボイス」のどちらに統一するか、ご意見をください。',
      say(
        day(3, 9, 48),
        'Kenji',
        'サポート担当の健二です。「インボイス」だと税制の話だと思うお客様が多いので、「請求書」がよいと思います。',
      ),
      say(
        day(3, 10, 4),
        'yuki',
        'ありがとうございます。「請求書」に統一します。残りの6本は来週中に私が仕上げます。',
      ),
      say(day(3, 10, 9), 'Kenji', 'では、仕上がったものから私が校正します。'),
    ),
    say(day(3, 12, 14), 'theo', 'The noodle place downstairs has reopened, if anyone wants lunch.'),
    say(day(3, 12, 16), 'priya', 'On my way!'),
    say(
      day(2, 10, 8),
      'theo',
      'Bad news about the launch event: the lift at the Glasshouse is out of order for two months, and the hall is on the third floor.',
      say(
        day(2, 10, 15),
        'maya',
        'At least two of our guests use wheelchairs, so we cannot hold it there. Have we paid anything?',
      ),
      say(
        day(2, 10, 22),
        'theo',
        'Nothing yet. Pier 4 is still free that evening, and it is all on one level.',
      ),
      say(day(2, 10, 40), 'priya', 'I can rent the streaming equipment. With that, Pier 4 comes to $8,700.'),
      {
        ...say(
          day(2, 11, 3),
          'theo',
          'Change of plan: the Glasshouse is off, and the launch event is at Pier 4. I will get the contract, and Priya will rent the streaming equipment.',
        ),
        broadcast: true,
      },
    ),
    alert(day(1, 8, 4), 'Beacon 0.9.4 deployed to staging', '9 changes, all checks passed'),
    say(
      day(1, 15, 20),
      'Kenji',
      'How long will the old billing portal stay up after the launch? Customers have started to ask.',
    ),
    say(day(1, 15, 34), 'priya', 'I would like to close it after 30 days. It costs $2,100 a month to run.'),
    say(
      day(1, 15, 41),
      'Kenji',
      'Some customers only sign in once a quarter, so support would prefer 90 days.',
    ),
    say(
      day(1, 16, 2),
      'theo',
      'I can see both sides. Let us leave the old portal question open until we have the sign-in figures.',
    ),
    alert(minutesAgo(260), 'Staging is slow', '95% of requests take up to 2.4 s, against a limit of 1 s'),
    alert(minutesAgo(235), 'Staging has recovered', '95% of requests take up to 0.3 s'),
    say(
      minutesAgo(180),
      'theo',
      '@maya the Pier 4 contract is ready, and it needs your approval for the $2,400 deposit. They will hold the date only until noon tomorrow.',
      say(
        minutesAgo(171),
        'gil',
        'I am waiting on that too. The invitations cannot go to the printer until the venue is confirmed.',
      ),
    ),
    say(
      minutesAgo(50),
      'gil',
      'The pricing page is finished and on staging, with three columns and the yearly price first.',
    ),
    say(
      minutesAgo(42),
      'yuki',
      '料金ページを確認しました。日本円の価格に「税込」の表示がないので、公開前に追加をお願いします。',
    ),
    say(minutesAgo(36), 'gil', 'Good catch. I will add "tax included" to the yen prices tomorrow.'),
  ];
}
