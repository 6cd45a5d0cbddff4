import type { ReactNode } from 'react';
import type { Step } from '@/lib/upkeep/next-steps';

export function StepsLeft({ steps }: { steps: Step[] }): ReactNode {
  if (steps.length === 0) return null;
  return (
    <nav aria-label="Left to set up" className="notice row mb-4 gap-x-6 py-1.5">
      <span className="kicker">Left to set up</span>
      {steps.map(({ label, href, done }) =>
        done ? (
          <s key={href} className="text-muted">
            {label}
            <span className="sr-only"> (done)</span>
          </s>
        ) : (
          <a key={href} className="link tap" href={href}>
            {label}
          </a>
        ),
      )}
    </nav>
  );
}
