import { STATUS_CODES } from 'node:http';
import type { Logger } from 'pino';
import { ERROR_STATUS, isBroadsheetError } from '@/lib/core/errors';
import { isDiskFull } from '@/lib/db/disk-room';
import { isOutage, outage } from '@/lib/db/outage';

export interface Problem {
  status: number;
  code: string;
  detail: string;
  retryAt?: Date;
}

/** What a person may be told of an error. One that we did not raise is logged, and its words stay in the log. */
export function problemOf(error: unknown, log: Logger): Problem {
  if (isBroadsheetError(error))
    return { status: ERROR_STATUS[error.code], code: error.code, detail: error.message, retryAt: error.retryAt };
  if (isOutage(error)) return problemOf(outage(), log);
  log.error({ err: error }, 'A request failed');
  if (isDiskFull(error))
    return {
      status: 507,
      code: 'disk_full',
      detail: 'The disk is full, so nothing was changed. Free some space and try again.',
    };
  return { status: 500, code: 'internal', detail: "Something went wrong on our side. The server's log says what." };
}

/** RFC 9457. */
export function problemResponse({ status, code, detail, retryAt }: Problem): Response {
  const headers = {
    'content-type': 'application/problem+json',
    'cache-control': 'no-store',
    ...(status === 401 && { 'www-authenticate': 'Bearer' }),
    ...(retryAt && { 'retry-after': String(Math.max(1, Math.ceil((retryAt.getTime() - Date.now()) / 1000))) }),
  };
  return Response.json({ type: 'about:blank', title: STATUS_CODES[status], status, code, detail }, { status, headers });
}
