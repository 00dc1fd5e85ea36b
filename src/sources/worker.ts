import { Failure } from '../failure.ts';
import { countWords } from '../text/length.ts';
import { serve } from '../workers/serve.ts';
import { decode } from './decode.ts';
import type { Extract } from './extract.ts';
import type { RawDocument } from './format.ts';
import { detectLanguage } from './language.ts';
import type { Source } from './source.ts';

async function toSource(extract: Extract): Promise<Source> {
  const text = extract.text
    .replace(/\r\n?/g, '\n')
    .replace(/\n\s*\n/g, '\n\n')
    .trim();
  if (!text) throw new Failure('no_text');
  const title = extract.title ?? [...(text.split('\n', 1)[0] ?? '')].slice(0, 80).join('');
  return { title, text, language: await detectLanguage(text), words: countWords(text) };
}

export const tasks = {
  readText: (text: string): Promise<Source> => toSource({ text }),
  async readDocument({ bytes, name, contentType }: RawDocument): Promise<Source> {
    const text = decode(bytes, contentType);
    if (text.includes('\0')) throw new Failure('unsupported_type');
    if (!/^\s*</.test(text)) return toSource({ title: name, text });
    return toSource((await import('./html/page.ts')).extractPage(text));
  },
  async warmUp(_: undefined): Promise<void> {
    await import('./html/page.ts');
  },
};

export default serve(tasks);
