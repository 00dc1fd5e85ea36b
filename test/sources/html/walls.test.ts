import { expect, it } from 'vitest';
import { extractPage } from '../../../src/sources/readers/html/page.ts';
import { flat } from '../../support/sources.ts';

const NEWS =
  '<p>The harbour was dredged in the spring so that larger ships could reach the quay at low tide. The work ran late, because the mud hid the timbers of a much older jetty, and each had to be measured and drawn before it could be lifted.</p>';
const JAPANESE_NEWS =
  '<p>港の工事は春に始まり、大きな船も干潮のときに岸壁へ着けるようになった。泥の中から古い桟橋の木材が見つかったため、工事は予定より長引いた。木材は一本ずつ測量してから引き上げられ、町の博物館に運ばれた。</p>';
const BANNER =
  '<div class="cookie-banner">We use cookies to improve your visit. <button>Accept all</button></div>';

it.each([
  ['wall_consent', BANNER],
  [
    'wall_consent',
    `<h1>Before you continue</h1><p>We and our 214 partners use cookies and similar technologies to store and read information on your device.</p>
     <ul><li>Deliver and maintain our services<li>Track outages and protect against spam, fraud and abuse<li>Measure audience engagement and site statistics to understand how our services are used and enhance their quality
     <li>Develop and improve new services<li>Deliver and measure the effectiveness of ads</ul>
     <p>You can withdraw your consent at any time on the privacy page.</p><button>Accept all</button><button>Reject all</button>`,
  ],
  [
    'wall_consent',
    '<p>当サイトでは、利便性の向上のために Cookie を使用しています。</p><button>同意する</button>',
  ],
  [
    'wall_sign_in',
    `<h1>Welcome back</h1><form><label>Email<input></label><input type="password"><button>Continue</button></form>`,
  ],
  ['wall_sign_in', `<h1>Sign in</h1><form><input type="password"></form>${NEWS}${JAPANESE_NEWS}`],
  ['wall_sign_in', `<p>You must be logged in to view this page.</p>${BANNER}`],
  [
    'wall_sign_in',
    '<p>このページを表示するにはログインが必要です。</p><a href="/r">パスワードをお忘れの方</a>',
  ],
  ['wall_paywall', `<article>${NEWS}<p>Subscribe now to continue reading.</p></article>`],
  [
    'wall_paywall',
    `<article>${NEWS}</article><div class="modal">This article is for subscribers only.</div>`,
  ],
  ['wall_paywall', `<script type="application/ld+json">{"isAccessibleForFree": "False"}</script>${NEWS}`],
  ['wall_paywall', `<article>${JAPANESE_NEWS}<p>この記事は有料会員限定です。残り1,204文字</p></article>`],
  ['wall_challenge', '<title>Just a moment...</title><p>Enable JavaScript and cookies to continue</p>'],
  [
    'wall_challenge',
    '<p>Please verify you are a human.</p><p>Our systems have detected unusual traffic from your network.</p>',
  ],
  ['wall_challenge', '<p>ロボットではないことを確認してください。</p>'],
  ['wall_script', '<noscript>You need to enable JavaScript to run this app.</noscript><div id="root"></div>'],
  ['wall_script', '<title>Boards</title><div id="app">Loading…</div><script src="app.js"></script>'],
  ['wall_script', '<p>このサイトを利用するには、JavaScript を有効にしてください。</p>'],
])('reports %s and suggests pasting, for %s', (code, html) => {
  expect(() => extractPage(html)).toThrow(
    expect.objectContaining({ code, message: expect.stringContaining('paste') }),
  );
});

it.each([
  ['stands under a cookie banner', BANNER + NEWS],
  [
    'has a sign-in form beside it',
    `<header><a href="/in">Sign in</a><input type="password"></header>${NEWS}`,
  ],
  ['asks for JavaScript but does not need it', `<noscript>Please enable JavaScript.</noscript>${NEWS}`],
  ['advertises a newsletter', `${NEWS}<p>Subscribe to our newsletter to read more stories like this.</p>`],
  [
    'is given whole to subscribers and others alike',
    `<script>{"isAccessibleForFree":false}</script>${NEWS.repeat(5)}`,
  ],
  [
    'lists paid stories beside it',
    `<article>${JAPANESE_NEWS}</article><aside><a href="/a">会員限定記事</a></aside>`,
  ],
  [
    'is about cookies',
    '<p>The harbour board was fined on Monday over its cookie banner. The notice said “We use cookies, accept all to continue” and gave visitors no way to refuse, which the privacy regulator ruled is not consent under the law.</p>',
  ],
  [
    'is about subscribing',
    '<p>The harbour gazette will ask readers to subscribe to continue reading after five stories a month, its editor said on Monday. The paper has lost a third of its advertising in two years, and hopes that 4,000 households will pay.</p>',
  ],
  [
    'explains how to sign in',
    '<p>To book a berth in the harbour, sign in with your account and open the calendar. Choose the dates, enter the length of your boat and confirm. The office answers within a day, and the fee is due when you arrive at the quay.</p>',
  ],
])('reads an article that %s', (_, html) => {
  expect(flat(extractPage(html)).text).toMatch(/harbour|港の工事/);
});
