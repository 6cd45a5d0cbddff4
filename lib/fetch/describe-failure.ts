import { BroadsheetError, isBroadsheetError } from '@/lib/core/errors';

const CAUSES: [code: RegExp, words: string][] = [
  [/^(ENOTFOUND|ENODATA)$/, 'was not found. Check how the address is spelled'],
  [/^EAI_/, 'could not be looked up. Check this machine’s network and DNS'],
  [/^ECONNREFUSED$/, 'refused the connection. It may be down, or the port may be wrong'],
  [/^E(HOST|NET)UNREACH$/, 'cannot be reached. Check this machine’s network and proxy settings'],
  [/TIMEOUT|TIMEDOUT/, 'did not answer in time. It may be down'],
  [/^(ECONNRESET|EPIPE|UND_ERR_SOCKET)$|LENGTH_MISMATCH/, 'closed the connection before its reply was complete'],
  [/CERT|UNABLE_TO_VERIFY/, 'has a certificate that cannot be trusted'],
  [/SSL|TLS/, 'could not set up a secure connection'],
  [/^HPE_|HTTPParserError|HEADERS_OVERFLOW/, 'sent a reply that is not valid HTTP'],
];

/** Words a network error from its code alone, since its message may quote an address with a secret in it. */
export function describeFailure(cause: unknown, host: string): BroadsheetError {
  if (isBroadsheetError(cause)) return cause;
  const { code, name } = (cause ?? {}) as NodeJS.ErrnoException;
  const label = code ?? name ?? 'unknown error';
  const words = CAUSES.find(([pattern]) => pattern.test(label))?.[1] ?? 'could not be fetched';
  return new BroadsheetError('fetch_failed', `${host} ${words} (${label}).`, { cause });
}
