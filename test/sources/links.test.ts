import { expect, it } from 'vitest';
import { locateText, nameInLink } from '../../src/sources/links.ts';

it.each([
  ['https://arxiv.org/abs/2309.04269', 'https://arxiv.org/pdf/2309.04269'],
  ['http://www.arxiv.org/abs/2309.04269v1/?context=cs#top', 'https://arxiv.org/pdf/2309.04269v1'],
  ['https://arxiv.org/abs/hep-th/9711200', 'https://arxiv.org/pdf/hep-th/9711200'],
])('reads the paper behind the abstract at %s', (link, paper) => {
  expect(locateText(link)).toBe(paper);
});

it.each([
  'https://arxiv.org/list/cs.CL/recent',
  'https://notarxiv.org/abs/1',
  'https://example.com/?a=0&b=1',
  'https://blog.example/youtube.com',
])('leaves %s as it is', (link) => {
  expect(locateText(link)).toBe(link);
});

it.each([
  ['https://www.youtube.com/watch?v=abc', 'unsupported_media'],
  ['https://youtu.be/abc', 'unsupported_media'],
  ['file:///notes.txt', 'bad_link'],
  ['ftp://example.com/a', 'bad_link'],
  ['https://name:word@example.com/', 'bad_link'],
  ['https://', 'bad_link'],
])('refuses %s without fetching', (link, code) => {
  expect(() => locateText(link)).toThrow(expect.objectContaining({ code }));
});

it.each([
  ['https://example.com/a/%E8%B3%87%E6%96%99.pdf?token=1', '資料.pdf'],
  ['https://example.com/100%/', '100%'],
  ['https://example.com', 'example.com'],
])('names the file at %s', (link, name) => {
  expect(nameInLink(link)).toBe(name);
});
