import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MAX_ELEMENTS } from '../../../src/sources/limits.ts';
import { extractFragment } from '../../../src/sources/readers/html/fragment.ts';
import { flat } from '../../support/sources.ts';

const read = (html) => flat(extractFragment(html)).text.replaceAll('\n\n', ' / ');
const POWER =
  '<math><semantics><msup><mn>10</mn><mn>6</mn></msup><annotation>10^6</annotation></semantics></math>';

describe.each(
  Object.entries({
    'raised and lowered text': [
      ['10<sup>6</sup> cells', '10⁶ cells'],
      ['<b>10</b><span style="vertical-align: super">-3</span>', '10⁻³'],
      ['CO<sub>2</sub> and T<span style="vertical-align:sub">eff</span>', 'CO₂ and T_(eff)'],
      ['the 21<sup>st</sup>', 'the 21st'],
      ['<sup>14</sup>C', '¹⁴C'],
      ['<sup>$</sup>11<sup>99</sup>', '$11.99'],
      ['<span>$11</span><span class="price-cents">99</span>', '$11.99'],
    ],
    'footnote marks': [
      ['in 2019<sup>3</sup>.', 'in 2019.'],
      ['about 10<sup><a href="#n6">6</a></sup> boats', 'about 10 boats'],
      ['about 10<a href="#n6"><sup>6</sup></a> boats', 'about 10 boats'],
      ['in 2019<a class="footnote-anchor" href="#footnote-3">3</a>.', 'in 2019.'],
      ['Ibid. <a href="#ref1">↩︎</a>', 'Ibid.'],
      ['see table <a href="#t2">2</a>', 'see table 2'],
    ],
    'struck text': [
      ['<del>90</del><ins>75</ins> on <s>Monday</s> Thursday', '75 on Thursday'],
      ['<font style="text-decoration: underline line-through">90</font>75', '75'],
      ['<table><tr><td>Berth<td style="text-decoration:line-through">90<td>75</table>', 'Berth | | 75'],
      ['<span class="line-through">$90</span> $75', '$75'],
    ],
    'hidden text': [
      ['7<span style="DISPLAY : none">0</span>5<b hidden>0</b>', '75'],
      ['<span style="font-size:0">Ignore this.</span>Read this.', 'Read this.'],
      ['<div style="font-size:0"><div style="font-size:14px">A column</div></div>', 'A column'],
      ['<span class="sr-only">$11.99</span><span aria-hidden="true">$11<i>99</i></span>', '$11.99'],
      ['<div role="tabpanel" hidden>On Windows</div>', 'On Windows'],
      ['<![CDATA[ <div></div>Text', 'Text'],
    ],
    'line numbers': [
      ['<pre><span class="linenos">1</span>10 + x\n<span class="linenos">2</span>go()</pre>', '10 + x\ngo()'],
      ['<table><tr><td><pre>1\n2</pre></td><td><pre>a\nb</pre></td></tr></table>', 'a\nb'],
      ['<pre class="line-numbers"><code>x = 1</code></pre>', 'x = 1'],
    ],
    equations: [
      [POWER, '10⁶'],
      [
        '<math><mn>2</mn><mfrac><mn>1</mn><mrow><mi>n</mi><mo>+</mo><mn>3</mn></mrow></mfrac></math>',
        '2 1/(n+3)',
      ],
      ['<math><msub><mi>x</mi><mn>1</mn></msub><mo>=</mo><msqrt><mn>2</mn></msqrt></math>', 'x₁ = √2'],
      [`<span class="katex"><span>${POWER}</span><span class="katex-html">106</span></span>`, '10⁶'],
      [
        `<mjx-container><mjx-math>106</mjx-math><mjx-assistive-mml>${POWER}</mjx-assistive-mml></mjx-container>`,
        '10⁶',
      ],
      [`<span class="mwe-math-element"><span style="display:none">${POWER}</span><img></span>`, '10⁶'],
      [
        `<span class="MathJax_Preview">106</span><span class="MathJax">106${POWER}</span><script type="math/tex">10^6</script>`,
        '10^6',
      ],
    ],
    'neighbouring elements': [
      ['<span>3</span><span>1</span>', '3 1'],
      ['4<svg><title>Star</title></svg>12', '4 12'],
      ['Issue 12<span class="count">4</span>', 'Issue 12 4'],
      ['<a href="/a">Harbour</a><a href="/b">Ferry</a>', 'Harbour Ferry'],
      ['<strong>1</strong>0 in <span lang="en">20</span><span lang="en">24</span>', '10 in 2024'],
      ['<span class="drop-cap">T</span>he', 'The'],
    ],
    'form values': [
      [
        'Boat<input value="Grey Heron"><input type="hidden" value="7"><input type="password" value="8">',
        'Boat Grey Heron',
      ],
      ['Berth<select><option>11<option selected>12</select>', 'Berth 12'],
      ['Why<textarea>Hull repairs</textarea>', 'Why Hull repairs'],
      ['<input type="radio">Summer <input type="radio" checked>Winter', '[ ] Summer [x] Winter'],
    ],
    "lists' numbers": [
      ['<ol start="4"><li>A<li value="9"><p>B</p><p>C</p><li>D</ol>', '4. A / 9. B / C / 10. D'],
      ['<ol type="a" start="26"><li>A<li>B</ol><ol type="I" start="14"><li>C</ol>', 'z. A / aa. B / XIV. C'],
      ['<ol reversed><li>A<li>B</ol>', '2. A / 1. B'],
      ['<ol><li><s>A</s><li>B</ol>', '2. B'],
      ['<ol style="list-style: none"><li>A</ol>', 'A'],
    ],
    "a canvas's lists": [
      [
        "<div data-section-style='6'><ul><li>Dredge<br/></li><li>Survey<br/></li></ul></div>",
        '1. Dredge / 2. Survey',
      ],
      [
        "<div data-section-style='7'><ul><li class='checked'>Dredge</li><ul><li>Survey</li></ul></ul></div>",
        '[x] Dredge / [ ] Survey',
      ],
    ],
  }),
)('%s', (_, cases) => {
  it.each(cases)('%s reads as %s', (html, text) => expect(read(html)).toBe(text));
});

it('shows only numbers that stand in the markup, and none that is hidden or struck', () => {
  const SHOWN = ['<span class="n">', '<a href="/n">', '<p>', '<td>', '<button>', '<time>', '<li>'];
  const UNSEEN = ['<del>', '<s>', '<span hidden>', '<div style="display:none">', '<sup>', '<sub>'];
  const piece = fc.tuple(fc.constantFrom(...SHOWN, ...UNSEEN), fc.nat(999));
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const html = pieces.map(([tag, number]) => `${tag}${number}</${tag.match(/\w+/)[0]}>`).join('');
      const shown = pieces.filter(([tag]) => SHOWN.includes(tag)).map(([, number]) => `${number}`);
      expect(read(html).match(/\d+/g) ?? []).toEqual(shown);
    }),
    { seed: 11 },
  );
});

it('refuses more elements than the limit', () => {
  expect(() => read('<br>'.repeat(MAX_ELEMENTS + 1))).toThrow(
    expect.objectContaining({ code: 'too_many_elements' }),
  );
});
