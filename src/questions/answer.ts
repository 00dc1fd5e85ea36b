import { checkSentences } from '../check/check.ts';
import type { Chain, Citation, Step } from '../density/chain.ts';
import type { Model } from '../model/model.ts';
import { readText } from '../sources/read.ts';
import { unitOf } from '../text/length.ts';
import { splitSentences } from '../text/sentences.ts';
import { assess } from '../writers/analysis.ts';
import { askModel, type Inquiry } from './ask-model.ts';
import { closestPassages } from './closest.ts';

/** Models overrun the four that they are asked for, but an answer is no essay. */
const MOST_SENTENCES = 6;

/**
 * Answers a question about a source, as a chain of one step whose `sources` are its lines. It has none, and is
 * `focusAbsent`, when the source doesn't say. It is `condensed` when the source was searched rather than read.
 *
 * Without a model the lines are the closest passages. So they are with a small one, whose claims can't be checked.
 */
export async function answerQuestion(inquiry: Inquiry, model: Model | undefined): Promise<Chain> {
  const { source, question, signal, onCall } = inquiry;
  if (!model || model.settings.small) {
    const lines = await closestPassages(source, inquiry, signal);
    const language = lines.length > 0 ? source.language : (await readText(question, signal)).language;
    return { ...(await toChain(inquiry, language, lines)), writer: 'extractive' };
  }

  const { text, searched: condensed } = await askModel(model, inquiry);
  // A question alone is often too short to tell its language by.
  const { language } = await readText(`${text}\n${text && inquiry.language ? '' : question}`, signal);
  const sentences = splitSentences(text).slice(0, MOST_SENTENCES);
  const result = await checkSentences({ source, language, sentences, model, condensed, signal, onCall });
  const chain = await toChain(
    inquiry,
    language,
    result.sentences.map(({ citation }) => citation),
    {
      unsupported: [...new Set(result.sentences.flatMap(({ unsupported }) => unsupported))],
      ...(result.sentences.some(({ corrected }) => corrected) && { corrected: true }),
    },
  );
  return { ...chain, writer: 'model', condensed, checked: result.checked };
}

async function toChain(
  { source, signal }: Inquiry,
  language: string,
  lines: Citation[],
  verdict: Pick<Step, 'unsupported' | 'corrected'> = { unsupported: [] },
): Promise<Omit<Chain, 'writer'>> {
  const summary = lines.map(({ sentence }) => sentence).join('\n');
  const { steps } = await assess({ source, language, drafts: [{ missing: [], summary }] }, signal);
  return {
    stage: 'final',
    layout: 'lines',
    language,
    unit: unitOf(language),
    condensed: false,
    focusAbsent: lines.length === 0,
    steps: steps.map((step) => ({ ...step, ...verdict, summary, added: [], sources: lines })),
  };
}
