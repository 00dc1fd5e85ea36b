import { describe, expect, it } from 'vitest';
import { MAX_NESTING } from '../../../src/sources/limits.ts';
import { extractPage } from '../../../src/sources/readers/html/page.ts';
import { flat } from '../../support/sources.ts';

const ONE =
  'The harbour was dredged in the spring so that larger ships could reach the quay, even when the tide is at its lowest.';
const TWO =
  'The work went on for longer than the council had allowed, because the mud hid the timbers of a much older jetty.';
const THREE =
  'Each timber had to be measured and drawn before it could be lifted out of the water and taken to the town museum.';
const OTHER =
  'Our reporters cover the whole coast every day of the year, and they could not do any of it without readers like you.';

const p = (...texts: string[]): string => texts.map((text) => `<p>${text}</p>`).join('');
const BODY = p(ONE, TWO, THREE);
const TEXT = [ONE, TWO, THREE].join('\n\n');
const LINKS =
  '<ul><li><a href="/a">Ferry fares rise again this winter</a><li><a href="/b">New school opens</a></ul>';

const page = (main: string): string =>
  `<!doctype html><title>Old jetty found | Coast News</title><header><h1>Coast News</h1>${LINKS}</header>` +
  `${main}<aside>${p(OTHER)}</aside><footer>${p(OTHER)}</footer><script>track()</script>`;
const article = (inside: string): string => page(`<article><h1>Old jetty found</h1>${inside}</article>`);
const paragraphsOf = (html: string): string[] => extractPage(html).passages.map(({ text }) => text);

describe('an article', () => {
  it("has its title without the site's name", () => {
    expect(flat(extractPage(article(BODY)))).toEqual({ title: 'Old jetty found', text: TEXT });
    expect(flat(extractPage(`<title>Old jetty found in the mud | Coast News</title>${BODY}`)).title).toBe(
      'Old jetty found in the mud',
    );
  });

  it.each([
    ['a byline', '<div class="byline">By the harbour desk, with reporting from the museum</div>'],
    ['a caption', `<figure><img src="a.jpg"><figcaption>${OTHER}</figcaption></figure>`],
    ['share buttons', '<div class="shareBar">Share this story with your friends</div>'],
    ['a list of links', `<h2>More stories</h2>${LINKS}`],
    [
      'teasers',
      `<div>${`<div><h3><a href="/x">Ferry fares rise again this winter</a></h3>${p(OTHER)}</div>`.repeat(4)}</div>`,
    ],
    ['hidden text', `<p style="display:none">${OTHER}</p>`],
    ['an advert', '<div>Advertisement</div>'],
    [
      'comments that are longer than it',
      `<div id="comments">${`<div>${p(OTHER, OTHER)}</div>`.repeat(9)}</div>`,
    ],
  ])('is read without %s', (_, extra) => {
    expect(flat(extractPage(article(BODY + extra))).text).toBe(TEXT);
  });

  it.each([
    ['a wrapper named after the sidebar', `<div class="sidebar-layout"><div>${BODY}</div></div>`],
    [
      'a paragraph that is hidden on phones only',
      `<div>${p(ONE, TWO)}<p class="hidden md:block">${THREE}</p></div>`,
    ],
    ['a form around the page', `<form>${BODY}</form>`],
    ['a box that waits for a script', `<div hidden>${BODY}</div>`],
    [
      'pieces between adverts',
      [ONE, TWO, THREE]
        .map((text) => `<div><div class="chunk">${p(text)}</div></div>`)
        .join('<div class="ad">Buy</div>'),
    ],
    [
      'a layout table with line breaks',
      `<table><tr><td>${LINKS}<td>${ONE}<br><br>${TWO}<br><br>${THREE}</table>`,
    ],
    ['paragraphs that are never closed', `<div><p>${ONE}<p>${TWO}<p>${THREE}</div>`],
  ])('is found in %s', (_, main) => {
    expect(flat(extractPage(page(main))).text).toBe(TEXT);
  });

  it('keeps a lead that is set apart from the body', () => {
    const html = article(`<div class="lead">${ONE} ${TWO}</div><div class="body">${BODY.repeat(4)}</div>`);
    expect(paragraphsOf(html).slice(0, 2)).toEqual([`${ONE} ${TWO}`, ONE]);
  });

  it('keeps a date and a name that are part of a sentence', () => {
    const sentence =
      'The first timber came up on <span class="date">3 May</span>, said <a class="author" href="/m">Mei</a>.';
    expect(paragraphsOf(article(BODY + p(sentence)))).toContain(
      'The first timber came up on 3 May, said Mei.',
    );
  });

  it('drops furigana, and the line breaks of wrapped Japanese', () => {
    const html = '<p><ruby>港<rp>(</rp><rt>みなと</rt><rp>)</rp></ruby>の工事は\n  春に始まった。';
    expect(flat(extractPage(html)).text).toBe('港の工事は春に始まった。');
  });

  it('is read when formatting tags are never closed, as old editors left them', () => {
    expect(paragraphsOf(`<body>${`<p><font size=2><b>${ONE}`.repeat(MAX_NESTING + 50)}`)).toHaveLength(
      MAX_NESTING + 50,
    );
  });

  it('is refused when nested past the limit', () => {
    expect(() => extractPage('<div>'.repeat(MAX_NESTING + 1))).toThrow(
      expect.objectContaining({ code: 'too_deep' }),
    );
  });
});

describe('documentation', () => {
  it('keeps every section, with its heading, code, lists and tables', () => {
    const html = article(`
      <section id="install"><h2><a class="header" href="#install">Install</a></h2>
        <pre><code><span class="comment"># once</span>\nmake \\\n  install</code></pre></section>
      <section id="cookies"><h2>Cookies<a href="#cookies">¶</a></h2>${BODY.repeat(5)}</section>
      <section><header><h2>Options</h2></header><ul><li>Fast<li><a href="/api"><code>small()</code></a></ul>
        <table><tr><th>Name<th>Since<tr><td><p><a href="/port">port</a></p><td class="date">2020</table></section>`);
    expect(paragraphsOf(html).filter((text) => !TEXT.includes(text))).toEqual([
      'Install',
      '# once\nmake \\\n  install',
      'Cookies',
      'Options',
      'Fast',
      'small()',
      'Name | Since',
      'port | 2020',
    ]);
  });

  it('keeps a table of data whose cells are links', () => {
    const table =
      '<table><thead><tr><th>Key<th>Use</thead><tr><td><a href="/a">break</a><td><a href="/b">leaving a loop early</a></table>';
    expect(paragraphsOf(article(`${BODY}<div>${table}</div>`))).toContain('break | leaving a loop early');
  });

  it('reads a README and not the list of files above it', () => {
    const files =
      '<tr><td><a href="/f">src</a><td><a href="/c">Mend the parser for empty input files</a><td>May</tr>';
    const readme = `<article class="markdown-body"><div class="markdown-heading"><h2>Usage</h2></div>${BODY}<div><pre>make</pre></div></article>`;
    expect(
      flat(extractPage(page(`<main><table>${files.repeat(20)}</table><div>${readme}</div></main>`))).text,
    ).toBe(`Usage\n\n${TEXT}\n\nmake`);
  });
});

describe('a forum thread', () => {
  const POSTS = [
    ['ana', `${ONE} ${TWO} ${THREE}`],
    ['ben', 'Same here.'],
    ['chie', TWO],
  ];
  const templates: Record<string, (name: string, text: string, index: number) => string> = {
    'profiles beside posts': (name, text, index) =>
      `<div class="post bg${index % 2}"><dl class="profile"><dt><a class="username" href="/u">${name}</a><dd>Posts: 12</dl>
       <div class="postbody"><h3><a href="#p${index}">Re: Old jetty found</a></h3><div class="content">${text}</div>
       <div class="signature">${OTHER}</div></div></div>`,
    'posts that are called comments': (name, text) =>
      `<div class="timeline-comment"><div class="comment-header"><a class="author" href="/u">${name}</a> commented</div>
       <div class="comment-body">${p(text)}</div></div>`,
    'rows of a table': (name, text) =>
      `<table class="entry"><tr><td class="poster"><b>${name}</b></td><td><hr><div class="message">${text}</div><hr></td></tr></table>`,
    'a copy for readers without scripts': (name, text) =>
      `<noscript><div class="topic-body"><span itemprop="author"><a href="/u">${name}</a></span><div class="post">${p(text)}</div></div></noscript>`,
  };

  it.each(Object.entries(templates))('has every post under its author, given %s', (_, template) => {
    const posts = POSTS.map(([name = '', text = ''], index) => template(name, text, index)).join('');
    expect(extractPage(page(`<div><h1>Old jetty found</h1><div>${posts}</div></div>`))).toMatchObject({
      kind: 'conversation',
      passages: POSTS.map(([speaker, text]) => ({ speaker, text })),
    });
  });

  it('has a question and its answers, though they sit in different boxes', () => {
    const post = (kind: string, text: string): string =>
      `<div class="${kind}"><div class="${kind}cell"><div class="prose post-body">${p(text)}</div></div></div>`;
    const html = page(
      `<div><h1>Old jetty found</h1>${post('question', ONE)}<div>${post('answer', `${TWO} ${TWO} ${TWO} ${TWO}`)}${post('answer', THREE)}</div></div>`,
    );
    expect(paragraphsOf(html)).toEqual([ONE, `${TWO} ${TWO} ${TWO} ${TWO}`, THREE]);
  });

  it('has the replies to its opening post when it says that it is a discussion', () => {
    const replies = [TWO, THREE].map((text) => `<div class="comment">${p(text)}</div>`).join('');
    const html = `<script type="application/ld+json">{"@type": "DiscussionForumPosting"}</script>
      ${page(`<div><h1>Old jetty found</h1><div class="opening">${p(ONE, ONE, ONE, ONE, ONE, ONE)}</div><div class="comments">${replies}</div></div>`)}`;
    expect(paragraphsOf(html)).toEqual([Array(6).fill(ONE).join('\n\n'), TWO, THREE]);
  });
});

describe('an aside in an article', () => {
  it.each([
    ['<aside>', 'Warning: fees rise 15% in May.'],
    ['<aside>', '【注意】料金は5月に上がります。'],
    ['<aside role="note">', 'Fees rise 15% in May.'],
    ['<aside class="callout callout--caution">', 'Fees rise 15% in May.'],
  ])('is read as a note: %s%s', (tag, text) => {
    expect(paragraphsOf(article(`${BODY}${tag}${p(text)}</aside>`))).toEqual([ONE, TWO, THREE, text]);
  });

  it('is left out when it is no note, as is a note outside the article', () => {
    const html = `${article(`${BODY}<aside>${p(OTHER)}</aside>`)}<aside>${p('Note: we have moved.')}</aside>`;
    expect(paragraphsOf(html)).toEqual([ONE, TWO, THREE]);
  });
});

it('reads the icons that are the values of a table', () => {
  const table =
    '<table><tr><th>Plan<th>SSO<th>Price<tr><td>Free<td><img alt="No"><td>0' +
    '<tr><td>Pro<td><span><img alt="Yes"></span><td><img alt="Coin"> 20' +
    '<tr><td>Team<td><img alt="tick.png"><td>50</table>';
  expect(paragraphsOf(article(BODY + table)).slice(4)).toEqual([
    'Free | No | 0',
    'Pro | Yes | 20',
    'Team | | 50',
  ]);
});
