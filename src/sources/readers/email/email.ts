import { decodeBuffer } from 'encoding-sniffer';
import PostalMime, { type Address, type Attachment, type Email } from 'postal-mime';
import { Failure } from '../../../failure.ts';
import type { Extracted } from '../../extracted.ts';
import { MAX_TEXT_BYTES } from '../../limits.ts';
import { checkLength, checkLines, checkSize } from '../../size.ts';
import type { Passage } from '../../source.ts';
import { extractFragment } from '../html/fragment.ts';
import { attribute, type Line, withoutRepeats } from './history.ts';

/** Each level parses the same bytes again. Emails attached deeper than this are named as left out. */
const ATTACHED_LEVELS = 2;
const NAMED_RECIPIENTS = 10;
/** Private-use characters, which carry where a quotation starts and ends through the HTML reader. */
const QUOTE_START = '\uf8f0';
const QUOTE_END = '\uf8f1';
const WINDOWS_1252 = decodeBuffer(Buffer.from(Array.from({ length: 256 }, (_, byte) => byte)), {
  userEncoding: 'windows-1252',
});
/** A digital signature and other copies of the body aren't shown as files. */
const HIDDEN_PART = /^application\/(?:x-)?(?:pkcs7|pgp)-signature$|^text\/(?:x-amp-html|watch-html)$/;

/** Reads an email, then the earlier messages that it quotes or has attached, each once and under its writer's name. */
export async function extractEmail(bytes: Uint8Array): Promise<Extracted> {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  checkLines(file);
  // An editor may have put a byte-order mark or an empty line before the first header.
  const email = await parse(file.subarray(file.toString('latin1', 0, 100).search(/\w|$/)));
  if (!email.from && !email.subject) throw new Failure('damaged_document');
  const { passages, names } = await readMessage(email, ATTACHED_LEVELS);
  return {
    title: email.subject && mendWestern(email.subject),
    kind: 'email',
    passages: withoutRepeats(passages),
    omitted: names.length > 0 ? [{ what: 'files', names }] : [],
  };
}

async function parse(content: Attachment['content']): Promise<Email> {
  try {
    return await PostalMime.parse(content, { forceRfc822Attachments: true });
  } catch (error) {
    throw new Failure('damaged_document', {}, { cause: error });
  }
}

async function readMessage(email: Email, levels: number): Promise<{ passages: Passage[]; names: string[] }> {
  const sender = mendWestern(email.from?.name || email.from?.address || '');
  let passages = [{ text: mendWestern(heading(email)) }, ...attribute(bodyLines(email), sender)];
  const names: string[] = [];
  for (const { mimeType, filename, content, related, contentId } of email.attachments) {
    // A picture that the body refers to is a logo as often as not, and is no more a file than one on a web page.
    const isInBody =
      related && mimeType.startsWith('image/') && email.html?.includes(`cid:${contentId?.slice(1, -1)}`);
    if (mimeType === 'message/rfc822' && levels > 0) {
      const attached = await readMessage(await parse(content), levels - 1);
      passages = passages.concat(attached.passages);
      names.push(...attached.names);
    } else if (!isInBody && !HIDDEN_PART.test(mimeType)) names.push(mendWestern(filename ?? mimeType));
  }
  return { passages, names };
}

function heading({ from, to, cc, subject, headers }: Email): string {
  // The header as written has the sender's own day, which is the one that "tomorrow" counts from.
  const date = headers
    .find(({ key }) => key === 'date')
    ?.value.replace(/:\d\d (?:[+-]\d{4}|[A-Z]{2,3}).*/, '');
  const fields = {
    From: listPeople(from && [from]),
    To: listPeople(to),
    Cc: listPeople(cc),
    Date: date,
    Subject: subject,
  };
  return Object.entries(fields)
    .flatMap(([label, value]) => (value ? `${label}: ${value}` : []))
    .join('\n');
}

function listPeople(people: Address[] = []): string {
  const named = people
    .flatMap((person) => person.group ?? person)
    .map(({ name, address }) => (name && address ? `${name} <${address}>` : name || address));
  return (named.length > NAMED_RECIPIENTS ? [...named.slice(0, NAMED_RECIPIENTS), '…'] : named).join(', ');
}

/** The HTML comes first: it is what people see, and the plain copy loses what was struck out or raised. */
function bodyLines({ html = '', text = '' }: Email): Line[] {
  checkSize(html.length, MAX_TEXT_BYTES);
  const marked = html
    .replace(/<blockquote\b[^<>]*>/gi, `<p>${QUOTE_START}</p>$&`)
    .replace(/<\/blockquote\s*>/gi, `$&<p>${QUOTE_END}</p>`);
  const shown = extractFragment(marked).passages.map((passage) => passage.text);
  const body = mendWestern(shown.length > 0 ? shown.join('\n\n') : text);
  checkLength(body);
  checkLines(body);
  // The parser marks what isn't in the declared charset. A few marks are usual, left in quotations by other programs.
  if (body.replaceAll('\ufffd', '').length < body.length * 0.9) throw new Failure('unknown_encoding');

  let quotations = 0;
  return body.split(/\r\n?|\n/).map((line) => {
    if (line === QUOTE_START) quotations++;
    if (line === QUOTE_END) quotations = Math.max(0, quotations - 1);
    // "> 5%" may be a quotation, but ">5%" is a comparison.
    const marks = line.match(/^(?:[>＞](?![\d=]) ?){1,50}/)?.[0] ?? '';
    const words = line.slice(marks.length).replace(QUOTE_START, '').replace(QUOTE_END, '');
    return { depth: quotations + marks.replaceAll(' ', '').length, text: words.trimEnd() };
  });
}

/** Node 20's TextDecoder reads Windows-1252 as Latin-1, which turns € and curly quotes into control characters. */
function mendWestern(text: string): string {
  return text.replace(/[\x80-\x9f]/g, (control) => WINDOWS_1252.charAt(control.charCodeAt(0)));
}
