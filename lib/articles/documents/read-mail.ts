import { uniqBy } from 'es-toolkit';
import type { Attachment, Email } from 'postal-mime';
import { BroadsheetError, isBroadsheetError } from '@/lib/core/errors';
import { sha256 } from '@/lib/core/ids';
import {
  cleanLine,
  type Item,
  MAIL,
  MAX_NAME_LENGTH,
  MAX_TITLE_LENGTH,
  PDF,
  PLAIN_TEXT,
} from '@/lib/sources/parse/item';
import { opensAsPdf } from '@/lib/sources/parse/opens-as-pdf';
import { impersonal } from './mail/impersonal';
import { bytesOf, isMessage, type OpenedLetter, MAX_FORWARDS, openLetter, senderOf } from './mail/open-letter';
import { parseAsLabelled } from './mail/parse-mail';

async function parseWhole(bytes: Uint8Array): Promise<Email> {
  const mail = await parseAsLabelled(bytes);
  if (!mail.from)
    throw new BroadsheetError('invalid_input', 'This message names no sender, so it is not a whole .eml file.');
  return mail;
}

/** Stored articles are known by this. So it is made from the message as it came, and no better reading may change it. */
function addressOf(mail: Email): string {
  const identity = [mail.messageId ?? mail.html ?? mail.text, senderOf(mail), mail.subject, mail.date];
  return `mid:${sha256(JSON.stringify(identity))}`;
}

const hasText = ({ body }: OpenedLetter): boolean => body.lines().some((line) => line.trim());

function headingOf(letter: OpenedLetter): Pick<Item, 'title' | 'author'> {
  return {
    title: cleanLine(impersonal(letter.subject, letter), MAX_TITLE_LENGTH),
    author: cleanLine(letter.senderName || letter.sender, MAX_NAME_LENGTH) || null,
  };
}

async function itemsOfAttachment(attachment: Attachment, carrier: Item, depth: number): Promise<Item[]> {
  const content = bytesOf(attachment);
  const item = { ...carrier, url: `mid:${sha256(content)}`, content };
  if (attachment.mimeType === PDF || opensAsPdf(content)) return [{ ...item, contentType: PDF }];
  if (!isMessage(attachment) || depth >= MAX_FORWARDS) return [];
  try {
    return await itemsOfMail(content, depth + 1);
  } catch (error) {
    if (!isBroadsheetError(error)) throw error;
    // It goes on as it is, to be archived and reported like any other that cannot be read.
    return [item];
  }
}

/** A message as an item, and then each PDF and further message that it carries. An address is the same however it arrives. */
export async function itemsOfMail(bytes: Uint8Array, depth = 0): Promise<Item[]> {
  const mail = await parseWhole(bytes);
  const letter = await openLetter(bytes, mail);
  const own: Item = {
    url: addressOf(mail),
    guid: null,
    ...headingOf(letter),
    publishedAt: letter.date,
    content: bytes,
    contentType: MAIL,
    isTeaser: false,
  };
  const attached: Item[] = [];
  for (const attachment of letter.attachments) attached.push(...(await itemsOfAttachment(attachment, own, depth)));
  if (!hasText(letter) && attached.length > 0) return uniqBy(attached, ({ url }) => url);
  return uniqBy([own, ...attached], ({ url }) => url);
}

/** What a reader of the message sees, less all that is the subscriber's or a forwarder's own. */
export async function readMail(
  bytes: Uint8Array,
): Promise<Pick<Item, 'title' | 'author' | 'contentType'> & { text: string }> {
  const letter = await openLetter(bytes, await parseWhole(bytes));
  const { body } = letter;
  // HTML that shows only pictures still has its subject.
  if (body.contentType === PLAIN_TEXT && !hasText(letter))
    throw new BroadsheetError('invalid_input', 'This message has no text.');
  const text = body.finish(letter.leavingLinks, (words) => impersonal(words, letter));
  return { ...headingOf(letter), text, contentType: body.contentType };
}
