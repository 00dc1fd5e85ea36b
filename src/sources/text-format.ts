import { Failure } from '../failure.ts';
import { labelsOf, type RawDocument, startOf } from './format.ts';

const HTML_START = /^[^<\w]*(?:<[?!][^<>]*>\s*)*<(?:!doctype html|(?:html|head|body|title|meta)[\s>])/i;
const TAG_START = /^[^<\w]*<(?:!--|(?:p|div|h1|article|main|section|script|style|link|table)[\s>])/i;
const MARKDOWN_MARK = /^(?:#{1,6} \S|```)|\]\(https?:/m;

/** Goes by the type or the name where there is one, and for standard input by how the text starts. */
export function textFormat({ bytes, ...labels }: RawDocument): 'html' | 'markdown' | 'plain' {
  const { type, extension } = labelsOf(labels);
  // Without its zero bytes, the ASCII in UTF-16 reads as it does in any other encoding.
  const start = startOf(bytes).replaceAll('\0', '');
  if (type.includes('markdown') || /^\.(?:md|mdx|markdown)$/.test(extension)) return 'markdown';
  if (type.includes('html') || /^\.x?html?$/.test(extension) || HTML_START.test(start)) return 'html';
  if (extension === '.txt') return 'plain';
  if (/^[^<\w]*<(?:\?xml|svg)/.test(start)) throw new Failure('unsupported_type');
  if (extension && !/^\.\d/.test(extension)) return 'plain';
  if (MARKDOWN_MARK.test(start)) return 'markdown';
  return TAG_START.test(start) ? 'html' : 'plain';
}
