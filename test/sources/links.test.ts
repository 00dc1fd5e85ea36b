import { expect, it } from 'vitest';
import { locateText, nameOfDownload } from '../../src/sources/links.ts';

it.each([
  ['https://arxiv.org/abs/2309.04269', 'https://arxiv.org/pdf/2309.04269'],
  ['http://www.arxiv.org/abs/2309.04269v1/?context=cs#top', 'https://arxiv.org/pdf/2309.04269v1'],
  ['https://huggingface.co/papers/2309.04269', 'https://arxiv.org/pdf/2309.04269'],
  ['https://openreview.net/forum?id=aB3-x&noteId=9', 'https://openreview.net/pdf?id=aB3-x'],
  ['https://aclanthology.org/2023.newsum-1.7/', 'https://aclanthology.org/2023.newsum-1.7.pdf'],
  ['https://aclanthology.org/P19-1001.pdf', 'https://aclanthology.org/P19-1001.pdf'],
  ['https://arxiv.org/abs/hep-th/9711200', 'https://arxiv.org/pdf/hep-th/9711200'],
])('reads the paper behind the abstract at %s', (link, paper) => {
  expect(locateText(link)).toMatchObject({ url: paper, kind: 'paper' });
});

it.each([
  [
    'https://github.com/o/r/blob/v1/docs/a%20b.md?plain=1#L3',
    'https://raw.githubusercontent.com/o/r/v1/docs/a%20b.md',
    'private_github_file',
  ],
  [
    'https://docs.google.com/document/u/1/d/1aB_cD-eF2gH/edit?usp=sharing',
    'https://docs.google.com/document/d/1aB_cD-eF2gH/export?format=docx',
    'private_google_file',
  ],
  [
    'https://docs.google.com/presentation/d/1aB_cD-eF2gH?resourcekey=0-k#slide=id.p',
    'https://docs.google.com/presentation/d/1aB_cD-eF2gH/export?format=pptx&resourcekey=0-k',
    'private_google_file',
  ],
])('reads the file behind %s', (link, url, ifPrivate) => {
  expect(locateText(link)).toEqual({ url, ifPrivate });
});

it.each([
  'https://arxiv.org/list/cs.CL/recent',
  'https://huggingface.co/papers/trending',
  'https://aclanthology.org/volumes/2023.newsum-1/',
  'https://github.com/o/r/issues/1',
  'https://github.com.example/o/r/blob/main/a.md',
  'https://docs.google.com/document/d/e/2PACX-1vQabcdef/pub',
  'https://notarxiv.org/abs/1',
  'https://example.com/?a=0&b=1',
  'https://blog.example/youtube.com',
])('leaves %s as it is', (link) => {
  expect(locateText(link).url).toBe(link);
});

it.each([
  ['https://www.youtube.com/watch?v=abc', 'unsupported_media'],
  ['https://youtu.be/abc', 'unsupported_media'],
  ['https://docs.google.com/spreadsheets/d/1aB_cD-eF2gH/edit', 'unsupported_spreadsheet'],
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
  expect(nameOfDownload(link)).toBe(name);
});

it.each([
  ['attachment; filename="Plan 2.docx"', 'Plan 2.docx'],
  [`attachment; filename=".docx"; filename*=UTF-8''%E8%B3%87%E6%96%99.docx`, '資料.docx'],
  ['inline', 'export'],
])('names a file sent as %s', (disposition, name) => {
  expect(nameOfDownload('https://example.com/export', disposition)).toBe(name);
});
