// Who will see a source. Its form asks this before it is saved, and saving asks it again.
import type { Visibility } from '@/lib/db/generated/client';
import { secretsIn } from './credentials';

export interface SourceAccess {
  url: string;
  format: string;
  /** A cookie, a token or a password is kept beside its address. */
  hasSecret: boolean;
  visibility?: Visibility;
}

export interface SourceVisibility {
  visibility: Visibility;
  /** What closed it, where no admin did. */
  closedBy?: 'mailbox' | 'cookie' | 'token' | 'key';
}

/** Mail and what a cookie opens are one person's. A token may open no more than a higher rate, so its source can be published. */
function alwaysClosedBy({ format, hasSecret }: SourceAccess): SourceVisibility['closedBy'] {
  if (format === 'mailbox') return 'mailbox';
  return hasSecret && format !== 'github' ? 'cookie' : undefined;
}

function newlyClosedBy({ url, hasSecret }: SourceAccess, before?: SourceAccess): SourceVisibility['closedBy'] {
  const known = secretsIn(before?.url ?? '');
  if (secretsIn(url).some((secret) => !known.includes(secret))) return 'key';
  return hasSecret && !before?.hasSecret ? 'token' : undefined;
}

/** `before` is the source as it is stored, if this is a change to it. */
export function audienceOf(wanted: SourceAccess, before?: SourceAccess): SourceVisibility {
  // The settings form sends every field, so a visibility that is unchanged is no choice.
  const chosen = wanted.visibility === before?.visibility ? undefined : wanted.visibility;
  const closedBy = alwaysClosedBy(wanted) ?? (chosen ? undefined : newlyClosedBy(wanted, before));
  return closedBy ? { visibility: 'members', closedBy } : { visibility: chosen ?? before?.visibility ?? 'public' };
}
