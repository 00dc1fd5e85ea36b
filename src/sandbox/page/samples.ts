// Everything here is fiction, written for the sandbox.

export const ARTICLE = `Port Alden's night ferry goes electric

The last diesel ferry in Port Alden made its final crossing on Sunday, ending a service that had run for 61 years. People lined the quay in the rain to wave it off, and a few of them stayed to watch its replacement arrive. The new boat is so quiet that some did not notice it until it had tied up.

The Kestrel, built by Halvorsen Marine in Bergen, carries 340 passengers and 28 cars. It crosses Marrow Sound to Tern Island in 19 minutes, about as fast as the old boat did on a calm day. Its batteries charge at the pier while people get on and off, so the timetable has not had to change.

The Harbor Authority paid $24 million for the boat and its charging tower. The Coastal Transit Fund covered 60% of the cost, and Port Alden borrowed the rest. Officials expect to save $900,000 a year on fuel and repairs. They say that fares will stay as they are for the time being.

Not everyone is convinced. Islanders remember the winter when a storm cut the power for days and the ferry was their only way to reach a doctor. The Tern Island Council asked for a backup, and Northline Energy has agreed to install a battery bank at Gull Point by October. Until then, a chartered boat will stand by whenever bad weather is forecast.

The crew spent the spring learning to handle a vessel that gives almost no sound to steer by. Most say they miss the rumble, but not the fumes. Researchers at Alden University measured a 70% drop in underwater noise during trials in April. They hope that porpoises, which left the sound years ago, will come back.

If the first year goes well, the Harbor Authority will order two more boats for the Westhaven and Cape Lorne routes in 2029. The old ferry is not going far. It will be moored beside the Maritime Museum, where volunteers plan to turn its car deck into a café.`;

export const ENGLISH_TEXT = `A library that lends drills

When the Eastfield Public Library put a shelf of power tools next to its cookbooks, the staff expected a few curious looks. Two years later, the waiting list for a pressure washer is longer than the one for any novel. People who had not held a library card since school are coming back to borrow a ladder.

The collection, called the Borrow Shed, now holds 1,200 items, from sewing machines to telescopes. It began with a $45,000 grant from the Linden Foundation and a truckload of donations from Brandt Hardware. Members made 18,500 loans last year, and only 31 items failed to come back.

The idea is simple enough. Most household tools sit unused for nearly all of their lives, and they are expensive to buy and awkward to store. A survey by Eastfield College found that the average borrower saved $310 in 2026. Renters in Millbrook and Canal Ward, where apartments are smallest, borrowed the most.

Keeping everything working has been harder than anyone planned. Blades go dull, batteries wear out and small parts vanish. Volunteers from the Rotary Club now meet every Thursday to mend what they can, and they teach anyone who wants to learn. Some shop owners worried about losing sales, but several say that borrowers come in for paint and screws instead.

The Eastfield City Council voted in November to open two more sheds, at the Oak Hill and Riverside branches. A van will start visiting nearby villages in June. The librarians have only one request of their members, which is to please empty the vacuum cleaner before returning it.`;

export const JAPANESE_TEXT = `廃校の体育館でイチゴが育つ

長野県の青葉町で、廃校になった小学校がイチゴ農園に生まれ変わった。かつて子どもたちが走り回っていた体育館には、いまは天井近くまで栽培棚が並んでいる。外は雪でも、中に入ると甘い香りがする。

農園を運営するのは、松本市の新興企業ミノリテックだ。同社は2025年4月に旧青葉第二小学校を町から借り受け、1億8000万円をかけて改修した。費用の3割は農林水産省の補助金でまかなった。現在は2万4000株を育て、年間36トンを出荷している。

いちばんの課題は電気代だった。照明と空調を一日中動かすため、当初は作れば作るほど赤字になったという。そこで信州大学と協力し、近くの千曲川から引いた用水路に小型の水力発電機を設けた。これにより電気代は42%減った。

働いている人の多くは、この学校の卒業生だ。腰をかがめずに作業できるので、年をとっても続けやすいと評判がよい。従業員28人のうち19人は青葉町の住民で、最年長は81歳になる。昼休みには、昔の教室で一緒に弁当を広げている。

収穫したイチゴは「あおばルビー」の名前で、東京や名古屋の洋菓子店に届けられる。夏でも味が変わらないことが喜ばれている。一方で、地元の農家からは値崩れを心配する声も上がっており、町は話し合いの場を設けることにした。

ミノリテックは2028年までに、新潟県と岐阜県の廃校にも農園を開く計画だ。来年3月には台湾への輸出も始める。校庭の桜が咲くころには、卒業生を招いて収穫祭を開くという。`;

/** Unlike the texts above, it has had no card by the time that a newcomer shares it in a watched channel. */
export const DOCUMENT = `The night train to Varnholm returns

Eleven years after the last sleeper left Calder Central, the night train to Varnholm is running again. The first service pulled out on Friday evening with all 212 beds sold, and reached the coast in time for breakfast.

The line is run by Meridian Rail, a cooperative owned by 4,300 of its passengers. It bought nine retired carriages for $6 million and had them rebuilt at the Ashby Works. Each compartment has a desk, a basin and a door that locks. A bed costs $79, which is less than a flight and a hotel room together.

Business travellers are the main hope. The journey takes ten hours, but most of them are spent asleep, and the train arrives before the first plane has landed. Three large employers, among them Calder University, have told their staff to take it for any meeting that starts before noon.

The timetable is the weak point. Freight trains have priority on the single track through the Orrin Pass, and a third of the trial runs arrived more than an hour late. The Transport Ministry has promised a second passing loop, but work will not begin until 2030.

Meridian Rail needs to fill 70% of its beds to cover its costs. Its director, Ingrid Solberg, says that summer is already safe and that February will decide the matter. If the first winter goes well, the cooperative will add a dining car and a second route, to Lake Senna.`;

export const DISCUSSION = [
  ['theo', 'We need to settle the launch date for Atlas 2.0 today. Is March 9 still realistic?'],
  [
    'priya',
    'Not for Android. The offline sync bug still loses edits for about 3% of beta users, and the fix needs two more weeks of testing. The iPhone app is ready.',
  ],
  [
    'maya',
    'Marketing has already booked the Lisbon Mobile Summit for March 11. If we have nothing to show there, we lose the $18,000 that we paid for the booth.',
  ],
  [
    'yuki',
    'The Japanese translation is finished, but Sakura Logistics asked for 30 days of notice before any update. They have 1,400 drivers on Android in Osaka.',
  ],
  [
    'theo',
    'Could we split it? We would ship on iPhone first and show that at the summit, then follow with Android once the fix has been tested.',
  ],
  [
    'priya',
    'That works for me. The old and new versions can share a server for a while, so nobody would be forced to update. I would want one more person on testing, though.',
  ],
  [
    'maya',
    'Support can lend you someone until April. I will change the announcement so that it promises nothing we cannot ship.',
  ],
  [
    'theo',
    'Decided, then. Atlas 2.0 ships on iPhone on March 9 and on Android on March 30. Priya owns the sync fix, and Yuki will tell Sakura Logistics by Friday.',
  ],
] as const;
