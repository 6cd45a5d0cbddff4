'use client';

import { getProviders, signIn } from 'next-auth/react';
import { useState, type FormEvent, type ReactNode } from 'react';
import type { Action } from '@/lib/web/action-result';
import { Outcome } from '../forms/action-form';
import { UNREACHABLE } from '../forms/request';
import { submitTo } from '../forms/submit-to';

interface Props {
  next: string;
  submit: string;
  /** Runs first, to make the account or set its password, and gives its address. */
  before?: Action<string>;
  children: ReactNode;
}

export function SignInForm({ next, submit, before, children }: Props): ReactNode {
  const [{ error, pending }, setState] = useState<{ error?: string; pending?: boolean }>({});
  async function onSubmit(event: FormEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    setState({ pending: true });
    const made = before && (await submitTo(before, form));
    if (made?.error) return setState({ error: made.error });
    // When `signIn` cannot list them, it leaves the page and what was typed.
    if (!(await getProviders())) return setState({ error: UNREACHABLE });
    const result = await signIn('credentials', {
      email: made?.data ?? form.get('email'),
      password: form.get('password'),
      redirect: false,
    }).catch(() => ({ ok: false, error: UNREACHABLE }));
    if (result?.ok && !result.error) return location.assign(next);
    setState({
      error:
        result?.error && result.error !== 'CredentialsSignin'
          ? result.error
          : 'That address and password do not match an account.',
    });
  }
  return (
    <form method="post" onSubmit={onSubmit} className="space-y-4">
      {children}
      <button className="button w-full" disabled={pending}>
        {submit}
      </button>
      <Outcome error={error} />
      <noscript>
        <p className="notice">Signing in needs JavaScript. Reading does not.</p>
      </noscript>
    </form>
  );
}
