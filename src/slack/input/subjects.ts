import type { Ask, Offered, Subject } from '../../store/job.ts';
import { countWords } from '../../text/length.ts';
import { hasFewWords, isBareDomain, linksIn, toPlainText } from '../markup.ts';
import { allTextOf, type Content, contentOf } from './content.ts';
import type { SlackFile, SlackMessage } from './message.ts';
import { type Split, splitMessage } from './split.ts';

/** What a message offers for summary. Both lists are empty when it is only a few words. */
export interface Offer {
  /** Its documents, its links or its text. */
  main: Offered[];
  /** Pictures, files that may not open, and words that Slack linked by itself: meant only if nothing else is. */
  incidental: Offered[];
  passedOver?: Ask['passedOver'];
}

/** In words. A longer text around a link is clearly the thing to read, unless it talks about the link. */
const LONGEST_COMMENT = 120;
const LONGEST_REVIEW = 250;
const MOST_LINKS_IN_A_COMMENT = 3;
const NAMES_THE_LINK = /\b(?:the|this|that) (?:link|url|page)\b|リンク|URL|ページ/i;
const NAMES_THE_TEXT =
  /\b(?:the|this|that|my|following) (?:text|message|e-?mail|notes?|post|paste|draft)\b|\bthe following\b|文章|テキスト|メール|メッセージ|以下|下記|次の/i;
const TALKS_OF_A_LINK =
  /\bthis (?:article|paper|post|piece|blog|link|report|write-?up)\b|worth (?:a read|reading)|この(?:記事|論文|ブログ|リンク)/i;

export const withoutMention = (markup: string, botUser: string): string =>
  markup.replace(new RegExp(`<@${botUser}(?:\\|[^<>]*)?>`, 'g'), ' ').trim();

export const isDocument = ({ mimetype, mode }: SlackFile): boolean =>
  !/^(?:image|video|audio)\//.test(mimetype ?? '') && mode !== 'external' && mode !== 'tombstone';

export const fileSubject = ({ id, name, title }: SlackFile): Offered => ({
  kind: 'file',
  id,
  name: name ?? title ?? undefined,
});

/** Whether a text with links in it is itself the thing to read, rather than a comment on them. */
function isTheText({ said, given }: Pick<Split, 'said' | 'given'>, links: number): boolean {
  if (NAMES_THE_LINK.test(said.replace(/<[^<>]*>/g, ''))) return false;
  if (NAMES_THE_TEXT.test(said) || links > MOST_LINKS_IN_A_COMMENT) return true;
  return countWords(toPlainText(given)) > (TALKS_OF_A_LINK.test(given) ? LONGEST_REVIEW : LONGEST_COMMENT);
}

/** `from` is the message itself, by which its text can be found again. */
export function offerOf(
  { said, given }: Pick<Split, 'said' | 'given'>,
  { files, forwarded }: Omit<Content, 'text'>,
  from?: { ts: string; threadTs?: string },
): Offer {
  const all = [...new Map(linksIn(`${said}\n${given}`).map((link) => [link.url, link])).values()];
  const linksOf = (bare: boolean): Offered[] =>
    all.filter((link) => isBareDomain(link) === bare).map(({ url }) => ({ kind: 'link', url }));
  const [links, documents] = [linksOf(false), files.filter(isDocument).map(fileSubject)];
  // A deleted file is meant only if there is no other.
  const others = files.filter((file) => !isDocument(file));
  const present = others.filter(({ mode }) => mode !== 'tombstone');
  const incidental = [...(present.length > 0 ? present : others).map(fileSubject), ...linksOf(true)];

  if (given) {
    if (documents.length > 0) return { main: documents, incidental, passedOver: 'text' };
    if (links.length > 0 && !isTheText({ said, given }, links.length))
      return { main: links, incidental, passedOver: 'text' };
    const text = allTextOf({ text: given, forwarded, files });
    return { main: [{ kind: 'text', text, from }], incidental, passedOver: links[0] && 'links' };
  }
  if (documents.length + links.length > 0 || !forwarded)
    return { main: [...documents, ...links], incidental };
  const parts = hasFewWords(forwarded) ? { said: forwarded, given: '' } : { said: '', given: forwarded };
  const inner = offerOf(parts, { files: [], forwarded: '' }, from);
  return { ...inner, incidental: [...incidental, ...inner.incidental] };
}

/** A message's text, without whatever in it was said to the bot. */
export function givenIn(message: SlackMessage, botUser: string): string {
  const content = contentOf(message);
  return allTextOf({ ...content, text: splitMessage(withoutMention(content.text, botUser)).given });
}

export function offersSomething(message: SlackMessage, botUser: string): boolean {
  const content = contentOf(message);
  const { main, incidental } = offerOf(splitMessage(withoutMention(content.text, botUser)), content);
  return main.length > 0 || incidental.some(({ kind }) => kind === 'file');
}

/** What it means to point at a message: its files or links; else its thread; else its own text. */
export function aboutMessage(
  message: SlackMessage,
  botUser: string,
): { subjects: Subject[] } & Pick<Offer, 'passedOver'> {
  const { ts, thread_ts: threadTs, reply_count: replies } = message;
  const content = contentOf(message);
  const split = splitMessage(withoutMention(content.text, botUser));
  const { main, incidental, passedOver } = offerOf(split, content, { ts, threadTs });
  const words: Offered = { kind: 'text', text: allTextOf(content), from: { ts, threadTs } };
  const otherwise = [main, incidental].find((list) => list.length > 0) ?? [words];

  const shares = main[0]?.kind === 'file' || (main[0]?.kind === 'link' && !split.given);
  if (replies && !shares) return { subjects: [{ kind: 'conversation', ts, otherwise }], passedOver };
  const isShortReply = threadTs !== undefined && threadTs !== ts && otherwise[0] === words;
  return { subjects: isShortReply ? [{ kind: 'conversation', ts: threadTs }] : otherwise, passedOver };
}
