import { isIP } from 'node:net';
import type { FetchMessageObject, ImapFlow } from 'imapflow';
import { takeUpTo } from '@/lib/core/collections';
import { BroadsheetError, isBroadsheetError } from '@/lib/core/errors';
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

function describe(error: unknown, { host }: URL, folder: string): BroadsheetError {
  if (isBroadsheetError(error)) return error;
  const {
    authenticationFailed,
    mailboxMissing,
    code = '',
  } = error as { authenticationFailed?: boolean; mailboxMissing?: boolean; code?: string };
  // The library's own error holds the command that was sent, so it is not passed on.
  const failure = (words: string): BroadsheetError => new BroadsheetError('fetch_failed', `${host} ${words}`);
  if (authenticationFailed) return failure('refused the name or the password. Many services want an app password.');
  if (mailboxMissing) return failure(`has no folder named ${folder}.`);
  if (/CERT|TLS|SSL|SIGNATURE/.test(code))
    return failure(
      'did not prove who it is over TLS. For a private certificate, start Broadsheet with NODE_EXTRA_CA_CERTS in its environment.',
    );
  return failure('could not be reached, or dropped the connection.');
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
  const { ImapFlow } = await import('imapflow');
  const folder = decodeURIComponent(url.pathname.slice(1));
  const addresses = await fetcher.addressesOf(url.hostname);
  const client = new ImapFlow({
    host: addresses.find((address) => isIP(address) === 4) ?? addresses[0] ?? '',
    servername: isIP(url.hostname) ? undefined : url.hostname,
    port: Number(url.port) || 993,
    secure: true,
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
    throw describe(error, url, folder);
  } finally {
    client.close();
  }
}
