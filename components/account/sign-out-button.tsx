'use client';

import { signOut } from 'next-auth/react';
import type { ReactNode } from 'react';

export function SignOutButton(): ReactNode {
  return (
    <button className="button-quiet" onClick={() => signOut({ redirect: false }).then(() => location.assign('/'))}>
      Sign out
    </button>
  );
}
