'use client';

import type { ReactNode } from 'react';
import { Sheet } from '@/components/frame/sheet';

export default function ErrorPage(): ReactNode {
  return (
    <Sheet
      title="This page could not be made"
      intro="The database may be restarting. If it goes on, the server's log says why."
    >
      <button className="button" onClick={() => location.reload()}>
        Try again
      </button>
    </Sheet>
  );
}
