import { Failure } from '../../failure.ts';
import type { Ask, Job, Subject } from '../../store/job.ts';
import { countWords } from '../../text/length.ts';
import { hasFewWords, MASK, maskMarkup } from '../markup.ts';
import { catchUpIn } from './catch-up.ts';
import { allTextOf, contentOf } from './content.ts';
import type { SlackMessage } from './message.ts';
import { settingIn } from './settings.ts';
import { type Split, splitMessage } from './split.ts';
import { aboutMessage, offerOf, withoutMention } from './subjects.ts';
import { type Wishes, wishesOf } from './wishes.ts';

type Asked = Pick<
  Ask,
  'options' | 'resize' | 'question' | 'isRemark' | 'passedOver' | 'sourceTs' | 'setting'
>;

export type Intent =
  | { kind: 'job'; job: Job['kind']; subjects: Subject[]; asked: Asked }
  | { kind: 'help' }
  | { kind: 'refuse'; failure: Failure }
  | { kind: 'nothing' };

/** Where something was said to the bot. */
interface Scene {
  botUser: string;
  /** The thread that it replies to. */
  threadTs?: string;
  isDm?: boolean;
}

const HELP =
  /^\W*(?:(?:catch-?up )?help(?: me)?|h|usage|commands|options)\W*$|^\?+$|\b(?:what (?:can|do) you do|who are you|what are you|how (?:do (?:i|you)|does (?:this|it|cod)|to) (?:use|work)(?: you| this| it| cod)?\W*$)|^\W*(?:ヘルプ|使い方)|(?:何|なに)が(?:でき|出来)/i;
const REMOVAL =
  /^(?:delete|remove|undo)(?: (?:(?:the|this|that|my) )?(?:last )?(?:card|summary))?$|^(?:カード)?を?(?:削除|消去|消して|取り消し)(?:して)?$/i;
const QUESTION =
  /\?|^(?:\W|(?:and|but|so|ok|please|thanks)\b)*(?:(?:who|what|when|where|how)s?|whom|whose|why|which|is|are|was|were|do|does|did|will|has|have|any|(?:can|could|should|would)(?! (?:you|u)\b)|(?:(?:can|could|would) (?:you|u) (?:please )?)?(?:tell me|explain|list|remind me)|i(?: wonder|(?: want|'d like| need) to know))\b|(?:か|の|は|って|かな|っけ|知りたい(?:です)?|教えて(?:ください)?|説明して(?:ください)?)[。\s]*$/i;
const ABOUT_TALK =
  /\b(?:we|people|everyone|everybody|anyone|others|the team)\b.{0,20}\b(?:decid|agree|sa[iy]|think|thought|settl|conclu|end up|land|pick|cho+se)|\b(?:was|been) (?:decided|agreed)|みんな|皆|何が決ま|どう決ま|結論/i;
const NAMES_A_PART = /\b(?:part|section|bit|chapter)s? (?:about|on)\b|部分|ところ|箇所/i;
/** In words. Anything longer is a text to summarize, though it ends in a question mark. */
const LONGEST_QUESTION = 70;

function isQuestion({ said }: Split, { options, rest, asksForSummary, says }: Wishes): boolean {
  const asksForCard =
    asksForSummary ||
    (says('focus') && !/について|に関して|regarding/i.test(said)) ||
    (says('shorter', 'longer', 'language', 'length') && !options.focus);
  return rest !== '' && !asksForCard && QUESTION.test(maskMarkup(said).replaceAll(MASK, ' ').trim());
}

/** Whether a few words are about what people said to each other, rather than about what they shared. */
export function isAboutTalk(words: string): boolean {
  return ABOUT_TALK.test(words);
}

/** “Delete this pls”, 「この要約を消してください」 */
function asksForRemoval({ rest }: Wishes): boolean {
  const last =
    rest
      .replace(/,? (?:the|this|that|my)$/i, '')
      .split(/, |、|ので|から/)
      .at(-1) ?? '';
  return REMOVAL.test(last.replace(/^(?:please|pls|plz) |^この/i, ''));
}

/** A few words with nothing to read beside them, under a card or in a thread that may have one. */
function aboutCard(split: Split, wishes: Wishes, asked: Asked, subject: Subject): Intent {
  const { says } = wishes;
  const { focus: _, ...options } = wishes.options;
  const job = (kind: Job['kind'], more?: Partial<Asked>): Intent => ({
    kind: 'job',
    job: kind,
    subjects: [subject],
    asked: { ...asked, ...more },
  });
  if (asksForRemoval(wishes)) return job('removal', { options: {} });
  if (isQuestion(split, wishes) && !split.flags.some(({ name }) => name === 'focus'))
    return job('question', { question: split.said, resize: undefined });
  const adjusts = Boolean(asked.resize) || split.flags.length + Object.keys(options).length > 0;
  if (adjusts || says('summarize', 'focus', 'catchUp') || split.said === '') return job('summary');
  // “Thanks for the summary” asks for none.
  if (says('thanks', 'approval') && !says('polite') && !/tl;?dr/i.test(split.said))
    return { kind: 'nothing' };
  if (says('condense') || (!wishes.rest && says('polite'))) return job('summary');
  return wishes.rest ? job('summary', { isRemark: true }) : { kind: 'nothing' };
}

function interpret(message: Partial<SlackMessage>, { botUser, threadTs, isDm }: Scene): Intent {
  const content = contentOf(message);
  const text = withoutMention(content.text, botUser);
  const isBare = content.files.length === 0 && !content.forwarded;
  if (isBare && hasFewWords(text) && !text.includes('http') && HELP.test(maskMarkup(text)))
    return { kind: 'help' };

  const isLongQuestion = threadTs && /[?？]$/.test(text) && countWords(text) <= LONGEST_QUESTION;
  const parts = splitMessage(text);
  const split = isLongQuestion && parts.given ? { ...parts, said: text, given: '' } : parts;
  // Not in a thread, so that the word “watch” under a card changes nothing.
  const change = isBare && !threadTs ? settingIn(split) : undefined;
  if (change) return { kind: 'job', job: 'setting', subjects: [], asked: change };
  const wishes = wishesOf(split);
  const { options, says } = wishes;
  const asked: Asked = { options, resize: (['shorter', 'longer'] as const).find((role) => says(role)) };
  const summarize = (subjects: Subject[], more?: Partial<Asked>): Intent => ({
    kind: 'job',
    job: 'summary',
    subjects,
    asked: { ...asked, ...more },
  });

  const catchUp = isBare ? catchUpIn(split, { threadTs, isDm }) : undefined;
  if (catchUp)
    return {
      kind: 'job',
      job: 'catchup',
      subjects: [catchUp.subject],
      asked: { ...asked, options: catchUp.options },
    };

  const from = message.ts === undefined ? undefined : { ts: message.ts, threadTs };
  const { main, incidental, passedOver } = offerOf(split, content, from);
  if (main.length > 0) return summarize(main, { passedOver, sourceTs: message.ts });
  if (says('earlierFile')) return summarize([{ kind: 'earlierFile' }]);
  if (says('earlierPost') && !threadTs && incidental.length === 0)
    return summarize([{ kind: 'earlierPost' }]);
  const asksForTalk = wishes.asksForSummary && !isDm && isAboutTalk(split.said);
  if (threadTs && (says('conversation') || asksForTalk))
    return summarize([{ kind: 'conversation', ts: threadTs }]);
  // “What happened to the venue?” is a question like any other, and a DM has no conversation to catch up on.
  if (threadTs && says('catchUp') && !(options.focus && (isDm || isQuestion(split, wishes))))
    return summarize([{ kind: 'conversation', ts: threadTs }], { options: { ...options, private: true } });

  const followUp = aboutCard(
    split,
    wishes,
    asked,
    threadTs ? { kind: 'topic', ts: threadTs } : { kind: 'lastCard' },
  );
  const isAboutCard = followUp.kind === 'job' ? followUp.job === 'question' : says('thanks', 'approval');
  if (incidental.length > 0 && !(threadTs && isAboutCard))
    return summarize(incidental, { sourceTs: message.ts });
  if (threadTs) return followUp;

  if (says('conversation')) throw new Failure('not_in_thread');
  if (content.forwarded) {
    if (hasFewWords(allTextOf(content))) throw new Failure('too_short');
    return summarize([{ kind: 'text', text: allTextOf(content), from }], { sourceTs: message.ts });
  }
  if (says('thanks', 'approval') && followUp.kind === 'nothing' && message.ts) return followUp;
  const narrows = options.focus && (says('focus') || split.flags.length > 0 || NAMES_A_PART.test(split.said));
  const adjusts = asked.resize || options.language || options.words || options.step || narrows;
  if (isDm && followUp.kind === 'job' && (followUp.job !== 'summary' || adjusts)) return followUp;
  if (!says('greeting') && countWords(wishes.rest) > 2) throw new Failure('too_short');
  return { kind: 'help' };
}

/** What a person means by a command, a mention or a DM. A command has only `text`. */
export function intentOf(message: Partial<SlackMessage>, scene: Scene): Intent {
  try {
    return interpret(message, scene);
  } catch (failure) {
    if (failure instanceof Failure) return { kind: 'refuse', failure };
    throw failure;
  }
}

/** The message's words are its author's, so none of them is an option. */
export function intentOfShortcut(message: SlackMessage, botUser: string): Intent {
  const { subjects, passedOver } = aboutMessage(message, botUser);
  return { kind: 'job', job: 'summary', subjects, asked: { options: {}, passedOver, sourceTs: message.ts } };
}
