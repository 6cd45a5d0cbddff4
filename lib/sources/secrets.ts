// A source's one secret: a mailbox's password, GitHub's token, or any other source's cookie. It is never given back.
import { BroadsheetError } from '@/lib/core/errors';
import type { Db } from '@/lib/db/client';
import type { Source, SourceFormat } from '@/lib/db/generated/client';
import { originOf, parseAddress } from './address';
import { githubTarget } from './communities/github';
import type { NewSource } from './source-schema';

export interface GivenSecret {
  cookie?: string;
  password?: string;
  token?: string;
}

/** A mailbox's address says what it is. */
export const formatOf = ({
  url,
  format = 'feed',
}: Pick<NewSource, 'url' | 'format'>): NonNullable<NewSource['format']> =>
  /^\s*imaps?:/i.test(url) ? 'mailbox' : format;

function parseMailbox(pasted: string): { url: string; password: string } {
  const url = URL.parse(pasted.trim());
  if (!url || !/^imaps?:$/.test(url.protocol) || !url.username || url.hash || url.search)
    throw new BroadsheetError(
      'invalid_input',
      'A mailbox is read over TLS, at an address such as imaps://name@imap.example.org/Newsletters, or imap:// for STARTTLS. Give its password apart if that holds a /, ? or #.',
    );
  const password = decodeURIComponent(url.password.replace(/%(?![\da-f]{2})/gi, '%25'));
  url.password = '';
  url.hostname = url.hostname.toLowerCase();
  if (url.pathname.length < 2) url.pathname = '/INBOX';
  return { url: url.href, password };
}

function refuseUnusedSecret(format: SourceFormat, given: GivenSecret): void {
  const wanted = format === 'mailbox' ? 'password' : format === 'github' ? 'token' : 'cookie';
  const [unused] = Object.entries(given).find(([name, value]) => value && name !== wanted) ?? [];
  if (unused)
    throw new BroadsheetError('invalid_input', `A source of the format ${format} takes a ${wanted}, not a ${unused}.`);
}

/** The address to store, and the secret that came in it or beside it. */
export function parseSourceAddress(
  pasted: string,
  format: SourceFormat,
  { cookie, password, token }: GivenSecret,
): { url: string; secret?: string } {
  refuseUnusedSecret(format, { cookie, password, token });
  if (format === 'mailbox') {
    const mailbox = parseMailbox(pasted);
    return { url: mailbox.url, secret: password || mailbox.password || undefined };
  }
  const url = parseAddress(pasted);
  if (format === 'github') githubTarget(new URL(url));
  return { url, secret: (format === 'github' ? token : cookie?.replace(/^cookie: */i, '')) || undefined };
}

/** The header that carries a source's secret, if this address is of the origin that it was given for. */
export function secretHeaders(
  { url, format, secret }: Pick<Source, 'url' | 'format'> & { secret?: string | null },
  address: string,
): Record<string, string> {
  if (!secret || format === 'mailbox') return {};
  const own = format === 'github' ? githubTarget(new URL(url)).repository : url;
  if (originOf(address) !== originOf(own)) return {};
  return format === 'github' ? { authorization: `Bearer ${secret}` } : { cookie: secret };
}

/** What to tell an admin if the last page that a source's cookie should have opened could not be read. */
export async function cookieTrouble(db: Db, source: Source): Promise<string | null> {
  if (!secretHeaders(source, source.url).cookie) return null;
  const last = await db.article.findFirst({
    where: { sourceId: source.id, url: { startsWith: originOf(source.url) }, pageCheckedAt: { not: null } },
    orderBy: { pageCheckedAt: 'desc' },
    select: { pageError: true },
  });
  return last?.pageError ? `Its cookie may have expired. ${last.pageError}` : null;
}
