import type { ReactNode } from 'react';
import { Field } from '../forms/fields';

const COOKIE = {
  name: 'cookie',
  label: 'Cookie, for a paid feed',
  hint: "Optional: copy it from your signed-in browser. It goes to this address's origin only.",
};
const SECRETS: Record<string, typeof COOKIE | null> = {
  mailbox: {
    name: 'password',
    label: 'Password',
    hint: 'Most services want an app password. Microsoft takes none, so forward its mail to a mailbox elsewhere.',
  },
  github: { name: 'token', label: 'Token', hint: 'Optional: without one, GitHub allows 60 requests an hour.' },
  hackernews: null,
  huggingface: null,
  import: null,
  sample: null,
};

/** It is never filled in, since a secret is never given back. */
export function SecretField({ format, isStored }: { format: string; isStored?: boolean }): ReactNode {
  const secret = format in SECRETS ? SECRETS[format] : COOKIE;
  return (
    secret && (
      <Field
        {...secret}
        type="password"
        autoComplete="off"
        placeholder={isStored ? 'Stored. Type another to replace it.' : undefined}
      />
    )
  );
}
