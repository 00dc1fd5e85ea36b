import type { Offered } from '../../store/job.ts';
import type { Identity } from '../identity.ts';
import { idsIn, isBareDomain, linksIn } from '../markup.ts';
import { allTextOf, contentOf } from './content.ts';
import type { SlackMessage } from './message.ts';
import { fileInLink, leadsIntoSlack } from './permalink.ts';
import { fileSubject, isDocument } from './subjects.ts';

/** Other subtypes are edits, deletions and notices. */
const POSTED = [undefined, 'file_share', 'thread_broadcast', 'bot_message'];

const MEETING_HOST =
  /(?:^|\.)(?:zoom\.(?:us|com)|zoomgov\.com|webex\.com|whereby\.com|gotomeeting\.com|calendly\.com|gather\.town|meet\.jit\.si)$|^(?:meet|teams|calendar)\./;
const SIGN_IN_HOST = /^(?:login|signin|accounts?|auth|sso|id)\./;
/** Some of these work once, or act when they are opened, so they are never fetched unasked. */
const SIGN_IN_PATH =
  /\/(?:log-?(?:in|on|out)|sign[-_]?(?:in|up|out)|o?auth2?|authori[sz]e|sso|saml|magic(?:[-_]?link)?|verify|confirm|activate|reset(?:[-_]password)?|password[-_]reset|invit(?:e|ation)s?|unsubscribe|approve|huddle)(?:[/.]|$)/i;
const SECRET_PARAMETER = /^(?:\w*_?token|code|otp|pwd|passcode|password)$/i;
const PICTURE = /\.(?:png|jpe?g|gif|webp|svg|heic|avif)$/i;

/** Whether a link could be something to read, as far as its address shows. */
export function isWorthOpening(link: string, workspaceUrl: string): boolean {
  const url = URL.parse(link);
  if (!url) return false;
  if (leadsIntoSlack(link, workspaceUrl)) return fileInLink(link) !== undefined;
  const { hostname, pathname, searchParams } = url;
  if (MEETING_HOST.test(hostname) || SIGN_IN_HOST.test(hostname)) return false;
  const hasSecret = [...searchParams.keys()].some((name) => SECRET_PARAMETER.test(name));
  return !(hasSecret || SIGN_IN_PATH.test(pathname) || PICTURE.test(pathname));
}

/** The links and documents that a message in a watched channel shares, if it should get cards unasked. */
export function sharesIn(message: SlackMessage, identity: Identity, isByBot: boolean): Offered[] {
  const { ts, thread_ts = ts, subtype, bot_id, metadata, attachments } = message;
  if (!POSTED.includes(subtype) || bot_id === identity.bot) return [];
  // Summarizers answer in threads, as we do, and feeds don't. So no two bots can keep each other going.
  if (isByBot && (thread_ts !== ts || metadata?.event_payload?.request_id)) return [];
  const content = contentOf(message);
  // A mention comes as an event of its own, and says what is wanted.
  if (!isByBot && idsIn(`${message.text} ${content.text}`, 'user').includes(identity.user)) return [];

  const links = linksIn(allTextOf(content)).flatMap((link) => (isBareDomain(link) ? [] : link.url));
  const headlines = attachments.flatMap(({ title_link, from_url }) => (from_url ? [] : (title_link ?? [])));
  // A feed's blurb may link elsewhere, but its item is its first link.
  const urls = [...new Set([...headlines, ...links])].slice(0, isByBot ? 1 : undefined);
  return [
    ...content.files.filter(isDocument).map(fileSubject),
    ...urls.filter((url) => isWorthOpening(url, identity.url)).map((url): Offered => ({ kind: 'link', url })),
  ];
}
