import type { Address, Attachment, Email } from 'postal-mime';
import { PLAIN_TEXT } from '@/lib/sources/parse/item';
import { parseDate } from '@/lib/text/parse-date';
import { type MailBody, htmlBody, plainBody } from './body';
import { findForwardedHeaders, hasForwardMark, isForwardSubject } from './forwarded-headers';
import { decodedBody, parseAsLabelled, withWesternSigns } from './parse-mail';

/** What its first sender wrote, however it was passed on. */
export interface OpenedLetter {
  sender: string;
  senderName: string;
  subject: string;
  date: Date | null;
  body: MailBody;
  /** Everyone who received or forwarded it, in lower case. */
  subscribers: string[];
  /** Its List-Unsubscribe header. */
  leavingLinks: string;
  attachments: Attachment[];
}

/** How often a message is taken out of another. */
export const MAX_FORWARDS = 5;
/** Up to this many characters beside an attached message are a note about it. Set by judgement. */
const LONGEST_NOTE = 300;

export const addressesOf = (listed: Address[] = []): string[] =>
  listed.flatMap((one) => (one.group ? addressesOf(one.group) : one.address));

export const senderOf = ({ from }: Email): string => addressesOf(from && [from])[0] ?? '';

export const bytesOf = ({ content }: Attachment): Uint8Array =>
  typeof content === 'string' ? Buffer.from(content) : new Uint8Array(content);

export const isMessage = ({ mimeType, filename }: Attachment): boolean =>
  mimeType === 'message/rfc822' || /\.eml$/i.test(filename ?? '');

const headerOf = ({ headers }: Email, name: string): string => headers.find(({ key }) => key === name)?.value ?? '';

const lowerCased = (addresses: string[]): string[] => addresses.filter(Boolean).map((one) => one.toLowerCase());

async function asSent(bytes: Uint8Array, mail: Email): Promise<OpenedLetter> {
  const { body, isHtml } = await decodedBody(bytes, mail);
  return {
    sender: senderOf(mail),
    senderName: withWesternSigns(mail.from?.name),
    subject: withWesternSigns(mail.subject),
    date: parseDate(mail.date),
    body: isHtml ? htmlBody(body) : plainBody(body),
    subscribers: lowerCased([...addressesOf(mail.to), ...addressesOf(mail.cc), mail.deliveredTo ?? '']),
    leavingLinks: headerOf(mail, 'list-unsubscribe'),
    attachments: mail.attachments,
  };
}

/** The first attached message, if the one around it only passes it on. */
async function attachedLetter(bytes: Uint8Array, outer: OpenedLetter, depth: number): Promise<OpenedLetter | null> {
  const namesMessage = /message\/rfc822/i.test(Buffer.from(bytes).toString('latin1'));
  if (!namesMessage && !outer.attachments.some(isMessage)) return null;
  // The library would otherwise run an inline message together with the note.
  const parted = await parseAsLabelled(bytes, { forceRfc822Attachments: true });
  const attached = parted.attachments.find(isMessage);
  if (!attached) return null;
  const note = (await asSent(bytes, parted)).body.lines().join('').trim();
  if (!isForwardSubject(outer.subject) && note.length > LONGEST_NOTE) return null;
  const mail = await parseAsLabelled(bytesOf(attached));
  if (!mail.from) return null;
  const inner = await openLetter(bytesOf(attached), mail, depth + 1);
  return {
    ...inner,
    date: inner.date ?? outer.date,
    subscribers: [...inner.subscribers, ...outer.subscribers, ...lowerCased([outer.sender])],
    attachments: [...inner.attachments, ...parted.attachments.filter((other) => other !== attached)],
  };
}

/** The message that is written out in this one's body, and any that it forwards in turn. */
function inlineLetter(outer: OpenedLetter, depth: number): OpenedLetter {
  const headers = findForwardedHeaders(outer.body.lines(), { isWrapped: outer.body.contentType === PLAIN_TEXT });
  if (!headers || depth >= MAX_FORWARDS) return outer;
  const { sender, senderName, subject, recipient, end } = headers;
  outer.body.dropForwarding(end);
  // Such a date seldom names its zone, so it may seem later than the forwarding.
  const written = parseDate(headers.date);
  const date = written && (!outer.date || written < outer.date) ? written : outer.date;
  const subscribers = [...outer.subscribers, ...lowerCased([outer.sender, recipient])];
  const inner = { ...outer, sender, senderName, subject, date, subscribers };
  return isForwardSubject(subject) ? inlineLetter(inner, depth + 1) : inner;
}

export async function openLetter(bytes: Uint8Array, mail: Email, depth = 0): Promise<OpenedLetter> {
  const letter = await asSent(bytes, mail);
  // A newsletter may quote or enclose a message, and is still the newsletter.
  const isFromList = Boolean(letter.leavingLinks || headerOf(mail, 'list-id'));
  const saysForwarded = isForwardSubject(letter.subject);
  if (depth >= MAX_FORWARDS || (isFromList && !saysForwarded)) return letter;
  const attached = await attachedLetter(bytes, letter, depth);
  if (attached) return attached;
  return saysForwarded || hasForwardMark(letter.body.lines()) ? inlineLetter(letter, depth) : letter;
}
