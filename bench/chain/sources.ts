import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import type { Passage, Source, SourceKind } from '../../src/sources/source.ts';
import { asSource, readData } from '../jsonl.ts';

export interface Sample {
  id: string;
  group: string;
  source: Source;
  /** The summary's language. */
  language: string;
}

const labelSchema = z.object({ text: z.string(), message: z.number() });
const threadSchema = z.object({
  id: z.string(),
  language: z.string(),
  messages: z.array(z.object({ user: z.string(), text: z.string() })),
  decision: labelSchema.nullable(),
  withdrawn: z.array(labelSchema),
  actions: z.array(z.object({ owner: z.string(), task: z.string(), message: z.number() })),
});
const articleSchema = z.object({ id: z.string(), article: z.string(), headline: z.string().optional() });
const parallelSchema = z.object({ id: z.string(), en: z.array(z.string()), ja: z.array(z.string()) });
const meetingSchema = z.object({
  id: z.string(),
  turns: z.array(z.object({ speaker: z.string(), text: z.string() })),
});

/** Two each of articles, forum threads and documentation. */
const PAGES = ['0450', '0219', '0505', '0554', '2868', '0684'];
const DOCUMENTS = join(import.meta.dirname, 'documents');

export const threads: z.infer<typeof threadSchema>[] = await readData('threads.jsonl', threadSchema);

function sample(group: string, id: string, source: Source, language = source.language): Sample {
  return { id: `${group}/${id}`, group, source, language };
}

function talk(kind: SourceKind, passages: Passage[], language: string): Source {
  return { ...asSource(passages.map(({ text }) => text).join('\n\n'), language), kind, passages };
}

function sized(samples: Sample[], fewestWords: number, mostWords: number): Sample[] {
  return samples.filter(({ source }) => source.words >= fewestWords && source.words <= mostWords);
}

async function articles(group: string, file: string, language: string): Promise<Sample[]> {
  return (await readData(file, articleSchema)).map(({ id, article, headline }) =>
    sample(group, id.slice(0, 8), asSource(article, language, headline)),
  );
}

async function translations(from: 'en' | 'ja', to: string): Promise<Sample[]> {
  const all = (await readData('en-ja-parallel.jsonl', parallelSchema)).map(
    ({ id, [from]: [title, ...rest] }) =>
      sample('translation', id, asSource(rest.join('\n\n'), from, title), to),
  );
  return sized(all, 240, 900);
}

async function pages(): Promise<Sample[]> {
  const truth = JSON.parse(await readFile(join(process.argv[2] ?? '', 'page-types/truth.json'), 'utf8'));
  return PAGES.map((id) => sample('page', id, asSource(truth[id].text, 'en')));
}

/** Files are named KIND.LANGUAGE.txt. No reader knows a postmortem or a release when it sees one. */
async function documents(): Promise<Sample[]> {
  return Promise.all(
    (await readdir(DOCUMENTS)).map(async (file) => {
      const [name = '', language = ''] = file.split('.');
      const [title, ...rest] = (await readFile(join(DOCUMENTS, file), 'utf8')).split('\n');
      const kind = name === 'email' || name === 'paper' ? name : 'document';
      return sample('document', `${name}.${language}`, {
        ...asSource(rest.join('\n'), language, title),
        kind,
      });
    }),
  );
}

async function meeting(id: string): Promise<Sample> {
  const { turns = [] } = (await readData('meetings.jsonl', meetingSchema)).find((row) => row.id === id) ?? {};
  return sample('transcript', id, talk('transcript', turns, 'en'));
}

/** Each message's link is its index, as the labels have it. */
function conversations(): Sample[] {
  return threads.map(({ id, language, messages }) => {
    const passages = messages.map(({ user, text }, at) => ({
      speaker: user,
      text,
      place: { message: String(at), time: `2027-03-01 10:${10 + at}` },
    }));
    return sample('thread', id, talk('conversation', passages, language));
  });
}

/** The prompts were tuned on `tuning`, which shares no source with the other sets. */
export async function loadSets(): Promise<Record<string, Sample[]>> {
  const news = await articles('news', 'news-highlights.jsonl', 'en');
  const japanese = await articles('ja-news', 'ja-articles.jsonl', 'ja');
  const [longNews, longJapanese] = [sized(news, 300, 1200), sized(japanese, 240, 1200)];
  const [toJapanese, toEnglish] = [await translations('en', 'ja'), await translations('ja', 'en')];
  const shortNews = sized(news, 150, 299);
  return {
    mixed: [
      ...longNews.slice(0, 12),
      ...longJapanese.slice(0, 5),
      ...toJapanese.slice(0, 2),
      ...toEnglish.slice(4, 6),
      ...(await pages()),
      ...(await documents()),
      ...conversations().filter((_, at) => at % 6 === 1),
      await meeting('product-5'),
    ],
    threads: conversations(),
    short: [...shortNews.slice(0, 8), ...sized(japanese, 120, 239).slice(0, 2)],
    tuning: [
      ...longNews.slice(-6),
      ...longJapanese.slice(-2),
      ...toJapanese.slice(-1),
      ...toEnglish.slice(-3, -2),
      await meeting('product-1'),
    ],
    'short-tuning': shortNews.slice(-2),
  };
}
