import type { ReactNode } from 'react';

export function Footer({ closed }: { closed: boolean }): ReactNode {
  return (
    <footer className="meta row mt-8 justify-between border-t py-5">
      <p>Ranked by source weight, recency and coverage. No model has a say.</p>
      <p className="row">
        {!closed && (
          <a className="link" href="/feeds/top.xml">
            Feed
          </a>
        )}
        <a className="link" href="/security">
          Security
        </a>
      </p>
    </footer>
  );
}
