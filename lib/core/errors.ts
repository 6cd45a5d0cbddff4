/** Every code that Broadsheet raises on purpose, with the HTTP status that it becomes. */
export const ERROR_STATUS = {
  invalid_input: 400,
  bad_setting: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  erased: 410,
  too_large: 413,
  not_a_feed: 422,
  host_refused: 422,
  too_costly: 422,
  rate_limited: 429,
  fetch_failed: 502,
  model_failed: 502,
  unavailable: 503,
  busy: 503,
  local_model_failed: 503,
  disk_full: 507,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUS;

interface Details {
  cause?: unknown;
  /** When it is worth trying again. */
  retryAt?: Date;
}

/** A fault whose message is written for the person who meets it. */
export class BroadsheetError extends Error {
  override readonly name = 'BroadsheetError';
  readonly code: ErrorCode;
  readonly retryAt: Date | undefined;

  constructor(code: ErrorCode, message: string, { cause, retryAt }: Details = {}) {
    super(message, { cause });
    this.code = code;
    this.retryAt = retryAt;
  }
}

/** Goes by name, not `instanceof`: Next bundles its own copies of this class. */
export function isBroadsheetError<Code extends ErrorCode = ErrorCode>(
  error: unknown,
  code?: Code,
): error is BroadsheetError & { code: Code } {
  const { name, code: actual } = (error ?? {}) as Partial<BroadsheetError>;
  return name === 'BroadsheetError' && (code === undefined || actual === code);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
