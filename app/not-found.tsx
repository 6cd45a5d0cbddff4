import type { ReactNode } from 'react';
import { Sheet } from '@/components/frame/sheet';

export default function NotFound(): ReactNode {
  return (
    <Sheet
      title="Nothing is here"
      intro={
        <>
          The address may be mistyped, or what it led to was erased. Try the{' '}
          <a className="link" href="/">
            front page
          </a>{' '}
          or{' '}
          <a className="link" href="/search">
            search
          </a>
          .
        </>
      }
    />
  );
}
