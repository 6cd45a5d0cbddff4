const MAX_WAIT_MS = 24 * 3_600_000;

/** The time that a `Retry-After` header names, at most a day away. Null if it is absent, unreadable or past. */
export function retryAfter(headers: Record<string, string>, now: Date): Date | null {
  const value = headers['retry-after']?.trim() ?? '';
  // HTTP dates are in GMT, but the asctime form does not say so.
  const date = /[a-z]{3}/i.test(value) ? Date.parse(/GMT|UTC|[+-]\d{4}$/.test(value) ? value : `${value} GMT`) : NaN;
  const wait = /^\d+(\.\d+)?$/.test(value) ? Number(value) * 1000 : date - now.getTime();
  return wait > 0 ? new Date(now.getTime() + Math.min(wait, MAX_WAIT_MS)) : null;
}
