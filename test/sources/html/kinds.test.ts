import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Failure } from '../../../src/failure.ts';
import { extractPage } from '../../../src/sources/readers/html/page.ts';
import { flat } from '../../support/sources.ts';

const TOPICS = [
  'channel',
  'ferry',
  'sea wall',
  'fish quay',
  'lifeboat',
  'main pier',
  'slipway',
  'lighthouse',
  'marina',
];
const about = (topic) =>
  `The board spent most of its meeting on the ${topic}, and agreed that the work should be finished before the winter storms arrive.`;
const prose = (count) =>
  TOPICS.slice(0, count)
    .map((topic) => `<p>${about(topic)}</p>`)
    .join('');
const each = (make) => TOPICS.map(make).join('');
const declare = (type) => `<script type="application/ld+json">{"@type":"${type}"}</script>`;
const site = (main, head = '') =>
  `<title>Harbour works</title>${head}<header><nav><a href="/">Home</a><a href="/a">About us</a></nav></header>
   <main><h1>Harbour works</h1>${main}</main><footer><p>The Alderwick Gazette is printed on the quay every Friday morning.</p></footer>`;
const textOf = (html) => flat(extractPage(html)).text;
const CARDS = `<div>${each((topic) => `<div><h3><a href="/s">Board agrees on the ${topic}</a></h3><p>Work on the ${topic} starts in May.</p><a href="/s">Read more</a></div>`)}</div>`;

describe('a page without an article', () => {
  it("is read whole, without the site's frame or a card's repeated label", () => {
    const text = textOf(site(CARDS));
    for (const topic of TOPICS)
      expect(text).toContain(`Board agrees on the ${topic}\n\nWork on the ${topic}`);
    expect(text).not.toMatch(/About us|Gazette|Read more[\s\S]*Read more/);
  });

  it('keeps each price in a shop, though they are all the same, and not the filters', () => {
    const goods = each(
      (topic) => `<li><a href="/p"><img><h3>Print of the ${topic}</h3></a><div>£12</div></li>`,
    );
    const text = textOf(
      site(`<div class="filters">Colour Blue Green</div><ul>${goods}</ul><div>${prose(5)}</div>`),
    );
    for (const topic of TOPICS) expect(text).toContain(`Print of the ${topic}\n\n£12`);
    expect(text).not.toContain('Colour');
  });

  it('has every section of a landing page, and the answers that unfold', () => {
    const sections = each(
      (topic, index) => `<section class="s${index}"><div><div><p>${about(topic)}</p></div></div></section>`,
    );
    const text = textOf(
      site(`${sections}<div><h3>Is parking free?</h3><div hidden>Only on Sundays.</div></div>`),
    );
    for (const part of [...TOPICS.map(about), 'Only on Sundays.']) expect(text).toContain(part);
  });

  it.each([
    ['named', (text) => `<div id="consent-sdk">${text}</div>`],
    ['unnamed', (text) => `<div class="x1"><div>${text}</div><button>Accept all</button></div>`],
  ])('is never taken for a long, %s cookie notice', (_, wrap) => {
    const notice = `<p>We use cookies to improve your visit.</p>${'<p>Our partners store your consent and your choices on this device for thirteen months.</p>'.repeat(20)}`;
    const text = textOf(`<body>${CARDS}${wrap(notice)}</body>`);
    expect(text).toContain('Board agrees on the ferry');
    expect(text).not.toMatch(/cookies|consent/);
  });
});

describe('an article', () => {
  it('stays an article above many teasers', () => {
    const html = site(`<div class="story">${prose(3)}</div>${CARDS}`, declare('NewsArticle'));
    expect(textOf(html)).toBe(TOPICS.slice(0, 3).map(about).join('\n\n'));
  });

  it('keeps the questions that follow it, though they are buttons', () => {
    const faq = each(
      (topic) =>
        `<div><button>When is the ${topic} ready?</button><p>The ${topic} should be ready for use in early May.</p></div>`,
    );
    const html = site(
      `<div class="body">${prose(9).repeat(3)}</div><div class="faq">${faq}</div>`,
      declare('Article'),
    );
    expect(textOf(html)).toContain('When is the ferry ready?\n\nThe ferry should');
  });

  it('keeps a price that is drawn in pieces', () => {
    const price = '<span class="sr-only">$11.99</span><span aria-hidden="true">$11<span>99</span></span>';
    expect(textOf(site(`<article>${prose(4)}<p>A day ticket is ${price}.</p></article>`))).toContain(
      'is $11.99.',
    );
  });

  it('keeps headings that link to what they name', () => {
    const items = each(
      (topic) => `<h2><a href="https://example.com/">Visit the ${topic}</a></h2><p>${about(topic)}</p>`,
    );
    expect(textOf(site(`<article>${items}</article>`))).toContain(`Visit the ferry\n\n${about('ferry')}`);
  });

  it('keeps a filled-in form with its labels, and drops a blank one', () => {
    const forms = `<form><p><label>Boat</label><input value="Grey Heron"></p></form><form><p>Write to the editor</p><textarea></textarea></form>`;
    const text = textOf(site(`<article>${prose(5)}${forms}</article>`));
    expect(text).toMatch(/Boat Grey Heron$/);
  });

  it.each([
    [
      'in it',
      `<article>${prose(9)}<p>This post is for paid subscribers</p><p>Plans start at $5 a month</p></article>`,
    ],
    [
      'after it',
      `<article>${prose(9)}</article><div class="subscribe"><h2>この記事は有料会員限定です。</h2></div>`,
    ],
  ])("is marked as cut short by a paywall's notice %s", (_, main) => {
    const page = extractPage(site(main));
    expect(flat(page).text).toBe(TOPICS.map(about).join('\n\n'));
    expect(page.omitted).toEqual([{ what: 'paywall' }]);
  });

  it.each([
    [
      'that the text goes on after',
      `<article>${prose(2)}<p>Subscribe to continue reading.</p>${prose(9)}</article>`,
    ],
    ['that is hidden', `<article>${prose(9)}</article><div hidden>Subscribe to continue reading.</div>`],
    [
      'about another story',
      `<article>${prose(9)}</article><aside><p>This article is for subscribers only.</p></aside>`,
    ],
  ])('is whole despite a notice %s', (_, main) => {
    const page = extractPage(site(main));
    expect(flat(page).text).not.toMatch(/subscri/i);
    expect(page.omitted).toEqual([]);
  });
});

describe('a paper', () => {
  const entries =
    '<li>Okafor, N. and Lindqvist, P. (1998). Silt in northern harbours and what to do about it.</li>'.repeat(
      30,
    );

  it.each([
    [
      'under a heading',
      '<meta name="citation_title" content="Harbour works">',
      `<h2>7. References</h2><ol>${entries}</ol>`,
    ],
    [
      'in a named box',
      declare('ScholarlyArticle'),
      `<section class="ltx_bibliography"><ul>${entries}</ul></section>`,
    ],
    [
      'on a page with nothing but its headings to show what it is',
      '',
      `<h2>References</h2><ol>${entries}</ol>`,
    ],
  ])('loses its references %s, and keeps its appendix', (_, head, references) => {
    const page = extractPage(
      site(
        `<article><h2>Abstract</h2>${prose(4)}${references}<h2>Appendix</h2><p>${about('marina')}</p></article>`,
        head,
      ),
    );
    expect(page.kind).toBe('paper');
    expect(flat(page).text).not.toContain('Okafor');
    expect(flat(page).text).toContain(`Appendix\n\n${about('marina')}`);
  });
});

describe('a thread', () => {
  const speakers = (html) => extractPage(html).passages.map(({ speaker }) => speaker);

  it('gives nested replies their own authors', () => {
    const post = (name, topic, replies = '') =>
      `<div class="comment"><div class="head"><a href="/user/${name}">${name}</a></div><div class="comment-text"><p>${about(topic)}</p></div><div class="replies">${replies}</div></div>`;
    const html = site(
      post('ana', 'ferry', post('ben', 'marina', post('chie', 'slipway'))) + post('dev', 'channel'),
    );
    expect(speakers(html)).toEqual(['ana', 'ben', 'chie', 'dev']);
  });

  it('has an opening post with a template of its own', () => {
    const replies = each(
      (topic, index) =>
        `<tr class="reply"><td><div><a href="user?id=${index}">crew${index}</a></div><div class="comment"><div class="said c${index}">${about(topic)}</div></div></td></tr>`,
    );
    const html = site(
      `<div><a href="user?id=ana">ana</a><div class="top">${prose(2)}</div></div><table>${replies}</table>`,
    );
    expect(speakers(html)).toEqual(['ana', ...TOPICS.map((_, index) => `crew${index}`)]);
  });

  it("isn't made of the comments under a long piece", () => {
    const comments = each(
      (topic) =>
        `<div class="comment"><b class="author">Ana</b><div class="said"><p>Well, ${topic}: ${about('weather')}</p></div></div>`,
    );
    const page = extractPage(
      site(`<div class="entry">${prose(8)}</div><div id="comments">${comments}</div>`),
    );
    expect(page.kind).toBe('article');
    expect(flat(page).text).not.toContain('weather');
  });
});

it('reads or refuses any soup of tags, and makes up no number', () => {
  const tag = fc.constantFrom(
    ...'div p a td tr table ul li sup sub pre math mfrac form label article main h1 h2 nav select'.split(' '),
  );
  const attribute = fc.constantFrom(
    '',
    ' hidden',
    ' class="comment"',
    ' class="author"',
    ' class="katex"',
    ' href="#fn"',
  );
  const piece = fc.oneof(
    fc.tuple(tag, attribute).map(([name, rest]) => `<${name}${rest}>`),
    tag.map((name) => `</${name}>`),
    fc.constantFrom(about('ferry'), ' 42 ', '<![CDATA[', 'References'),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 60, size: 'max' }), (pieces) => {
      try {
        expect(textOf(pieces.join(''))).not.toMatch(/[^\D42]|\d{3}/);
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
      }
    }),
    { seed: 11, numRuns: 500 },
  );
});
