import { isIP } from 'node:net';
import type { FetchMessageObject, ImapFlow } from 'imapflow';
import { takeUpTo } from '@/lib/core/collections';
import { BroadsheetError, isBroadsheetError, messageOf } from '@/lib/core/errors';
import { isMicrosoftMail } from '@/lib/core/microsoft-mail';
import { SECOND } from '@/lib/core/time';
import type { Fetcher } from '@/lib/fetch/create-fetcher';
import { sha256 } from '@/lib/core/ids';
import {
  cleanLine,
  type Item,
  MAIL,
  MAIL_HEADERS,
  MAX_DOCUMENT_BYTES,
  MAX_NAME_LENGTH,
  MAX_TITLE_LENGTH,
} from './parse/item';

/** A first reading begins with this many of the newest. Every reading takes at most this many at a time, oldest first. */
export const MESSAGES_AT_A_TIME = 50;
/** A batch is held in memory. A message that is larger makes one by itself. */
const BYTES_AT_A_TIME = 16 * 2 ** 20;
const PATIENCE = 30 * SECOND;
const TLS_PORT = 993;
const STARTTLS_PORT = 143;
/** What OpenSSL says when the other side greets in clear text. */
const GREETS_IN_CLEAR = /WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG|wrong version number|packet length too long/;

interface ImapFailure {
  authenticationFailed?: boolean;
  mailboxMissing?: boolean;
  tlsFailed?: boolean;
  code?: string;
}

export function describeMailboxFailure(error: unknown, { host, hostname }: URL, folder: string): BroadsheetError {
  if (isBroadsheetError(error)) return error;
  const { authenticationFailed, mailboxMissing, tlsFailed, code = '' } = error as ImapFailure;
  // The library's own error holds the command that was sent, so it is not passed on.
  const failure = (words: string): BroadsheetError => new BroadsheetError('fetch_failed', `${host} ${words}`);
  if (authenticationFailed && isMicrosoftMail(hostname))
    return failure(
      "is Microsoft's, and takes no password of any kind. Have a rule in Outlook forward your newsletters to a mailbox elsewhere, and follow that one, or upload them as .eml files.",
    );
  if (authenticationFailed) return failure('refused the name or the password. Many services want an app password.');
  if (mailboxMissing) return failure(`has no folder named ${folder}.`);
  if (/CERT|SIGNATURE/.test(code))
    return failure(
      'did not prove who it is over TLS. For a private certificate, start Broadsheet with NODE_EXTRA_CA_CERTS in its environment.',
    );
  if (tlsFailed || /TLS|SSL/.test(code))
    return failure('could start neither TLS nor STARTTLS on this port, so the password was not sent. Check the port.');
  return failure('could not be reached, or dropped the connection.');
}

/** A client that has signed in over TLS, which begins at once or after STARTTLS. There is no way without it. */
async function signIn(fetcher: Fetcher, url: URL, password: string): Promise<ImapFlow> {
  const { ImapFlow } = await import('imapflow');
  const addresses = await fetcher.addressesOf(url.hostname);
  const port = Number(url.port) || (url.protocol === 'imaps:' ? TLS_PORT : STARTTLS_PORT);
  async function connect(secure: boolean): Promise<ImapFlow> {
    const client = new ImapFlow({
      host: addresses.find((address) => isIP(address) === 4) ?? addresses[0] ?? '',
      servername: isIP(url.hostname) ? undefined : url.hostname,
      port,
      ...(secure ? { secure } : { secure, doSTARTTLS: true }),
      auth: { user: decodeURIComponent(url.username), pass: password },
      logger: false,
      disableAutoIdle: true,
      connectionTimeout: PATIENCE,
      socketTimeout: PATIENCE,
    });
    // The command under way fails too, and that is what is reported.
    client.on('error', () => {});
    try {
      await client.connect();
      return client;
    } catch (error) {
      client.close();
      throw error;
    }
  }
  if (url.protocol === 'imap:' && port !== TLS_PORT) return connect(false);
  try {
    return await connect(true);
  } catch (error) {
    if (!GREETS_IN_CLEAR.test(`${(error as ImapFailure).code} ${messageOf(error)}`)) throw error;
    return connect(false);
  }
}

/** A message as the server describes it, which is all that is known of one that we cannot parse. */
function unparsedItem({ envelope }: FetchMessageObject, content: Uint8Array, contentType: string): Item {
  const [sender] = envelope?.from ?? [];
  return {
    url: `urn:sha256:${sha256(content)}`,
    guid: null,
    title: cleanLine(envelope?.subject ?? '', MAX_TITLE_LENGTH),
    author: cleanLine(sender?.name || sender?.address || '', MAX_NAME_LENGTH) || null,
    publishedAt: null,
    content,
    contentType,
    isTeaser: false,
  };
}

/** The first of `uids` that fit in one batch, and the last uid that is thereby dealt with. */
async function fetchBatch(client: ImapFlow, uids: number[]): Promise<{ messages: Item[]; last?: number }> {
  if (uids.length === 0) return { messages: [] };
  const listed = await client.fetchAll(uids.join(), { size: true, envelope: true }, { uid: true });
  listed.sort((a, b) => a.uid - b.uid);
  const batch = takeUpTo(listed, BYTES_AT_A_TIME, ({ size = 0 }) => size);
  const messages: Item[] = [];
  for (const message of batch) {
    const fits = (message.size ?? 0) <= MAX_DOCUMENT_BYTES;
    const fetched = await client.fetchOne(`${message.uid}`, fits ? { source: true } : { headers: true }, { uid: true });
    const content = fetched && (fits ? fetched.source : fetched.headers);
    // It was deleted just now, or the server failed. The next reading tells which.
    if (!content) throw new Error('A message could not be fetched.');
    messages.push(unparsedItem(message, new Uint8Array(content), fits ? MAIL : MAIL_HEADERS));
  }
  return { messages, last: batch.at(-1)?.uid };
}

/**
 * The next batch of messages in one IMAP folder after `cursor`, and the cursor after them. The folder is opened
 * read-only. If its messages have been numbered anew, nothing tells which were read, so it is read from its start.
 */
export async function readMailbox(
  fetcher: Fetcher,
  url: URL,
  password: string,
  cursor: string | null,
): Promise<{ messages: Item[]; cursor: string; hasMore: boolean }> {
  const folder = decodeURIComponent(url.pathname.slice(1));
  let client: ImapFlow | undefined;
  try {
    client = await signIn(fetcher, url, password);
    const { uidValidity } = await client.mailboxOpen(folder, { readOnly: true });
    const [validity, seen] = cursor?.split(':') ?? [];
    const after = validity === String(uidValidity) ? Number(seen) : 0;
    const found = await client.search({ uid: `${after + 1}:*` }, { uid: true });
    if (!found) throw new Error('The search failed.');
    const fresh = found.filter((uid) => uid > after).sort((a, b) => a - b);
    const uids = cursor ? fresh.slice(0, MESSAGES_AT_A_TIME) : fresh.slice(-MESSAGES_AT_A_TIME);
    const { messages, last = after } = await fetchBatch(client, uids);
    return { messages, cursor: `${uidValidity}:${last}`, hasMore: fresh.some((uid) => uid > last) };
  } catch (error) {
    throw describeMailboxFailure(error, url, folder);
  } finally {
    client?.close();
  }
}
