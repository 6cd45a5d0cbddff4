'use client';

import { signOut } from 'next-auth/react';
import { type ReactNode, useState } from 'react';
import { Outcome } from '../forms/action-form';

export function SignOutButton(): ReactNode {
  const [error, setError] = useState<string>();
  const leave = (): Promise<void> =>
    signOut({ redirect: false }).then(
      () => location.assign('/'),
      () => setError('Broadsheet could not be reached, so you are still signed in. Try again.'),
    );
  return (
    <>
      <button className="button-quiet" onClick={leave}>
        Sign out
      </button>
      <Outcome error={error} />
    </>
  );
}
