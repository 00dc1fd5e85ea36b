// Three ways that other bots do it, as a Bolt app. Usage: baseline.ts A|B|C PROMPT_FILE
import { readFileSync } from 'node:fs';
import { Readability } from '@mozilla/readability';
import { App, LogLevel } from '@slack/bolt';
import { JSDOM, VirtualConsole } from 'jsdom';
import OpenAI from 'openai';
import { ANCHOR_STEP } from '../../src/density/chain.ts';
import { readAuthorsReply } from '../chain/authors-reply.ts';

const [, , kind, promptFile = ''] = process.argv;
const { SLACK_BOT_TOKEN: token, SLACK_APP_TOKEN: appToken, COD_MODEL: model = 'replay' } = process.env;
const authorsPrompt = readFileSync(promptFile, 'utf8');
const openai = new OpenAI({ apiKey: process.env.OPENAI_API_KEY ?? 'none' });

async function complete(content: string, onText?: (text: string) => void): Promise<string> {
  let reply = '';
  const stream = await openai.chat.completions.create({
    model,
    messages: [{ role: 'user', content }],
    stream: true,
    max_tokens: 1500,
  });
  for await (const chunk of stream) {
    reply += chunk.choices[0]?.delta.content ?? '';
    onText?.(reply);
  }
  return reply;
}

/** A: the authors' prompt in one call. */
async function inOneCall(article: string): Promise<string> {
  const reply = await complete(authorsPrompt.replace('{{ARTICLE}}', () => article));
  return readAuthorsReply(reply).slice(0, ANCHOR_STEP).at(-1)?.summary ?? reply.slice(0, 2000);
}

/** B: one call a step, each with the article again. */
async function stepByStep(article: string): Promise<string> {
  let summary = '';
  for (let step = 1; step <= ANCHOR_STEP; step++) {
    const task = `Write step ${step}: add one to three of the article's entities to the last summary, at the same length. Reply in JSON with "missing" and "summary".`;
    summary = JSON.parse(await complete(`${article}\n\nLast summary: ${summary}\n\n${task}`)).summary;
  }
  return summary;
}

const app = new App({ token, appToken, socketMode: true, logLevel: LogLevel.ERROR });

/** C: one plain summary, posted at its first sentence and edited when it is whole. */
async function streamPlainly(article: string, channel: string): Promise<void> {
  let posted: Promise<{ ts?: string }> | undefined;
  const post = (text: string) => app.client.chat.postMessage({ channel, text });
  const summary = await complete(`Summarize this in about 80 words.\n\n${article}`, (text) => {
    if (/[a-z]\. /.test(text)) posted ??= post(text);
  });
  const text = `Done: ${summary}`;
  const ts = (await posted)?.ts;
  await (ts ? app.client.chat.update({ channel, ts, text }) : post(text));
}

app.command('/cod', async ({ command, ack, client }) => {
  await ack();
  const url = command.text.replace(/^<|>$/g, '');
  const { document } = new JSDOM(await (await fetch(url)).text(), {
    url,
    virtualConsole: new VirtualConsole(),
  }).window;
  const article = new Readability(document).parse()?.textContent ?? '';
  const channel = command.channel_id;
  if (kind === 'C') return streamPlainly(article, channel);
  const summary = await (kind === 'A' ? inOneCall(article) : stepByStep(article));
  await client.chat.postMessage({ channel, text: `Done: ${summary}` });
});
await app.start();
console.log(JSON.stringify({ msg: 'ready' }));
