import type { ReactNode } from 'react';
import { Shortcuts } from '@/components/keyboard/shortcuts';

export function Footer({ closed }: { closed: boolean }): ReactNode {
  return (
    <footer className="meta row mt-8 justify-between border-t py-5">
      <p>Ranked by source weight, recency and coverage. No model has a say.</p>
      <div className="row">
        <Shortcuts />
        {!closed && (
          <a className="link" href="/feeds/top.xml">
            Feed
          </a>
        )}
        <a className="link" href="/security">
          Security{' '}
        </a>
        {!closed && (
          <a className="link" href="/api">
            API
          </a>
        )}
      </div>
    </footer>
  );
}
