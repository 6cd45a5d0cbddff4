'use client';

import { signIn } from 'next-auth/react';
import type { ReactNode } from 'react';

export function SsoButton({ next }: { next: string }): ReactNode {
  return (
    <button className="button-quiet mb-6 w-full" onClick={() => signIn('oidc', { callbackUrl: next })}>
      Use single sign-on
    </button>
  );
}
