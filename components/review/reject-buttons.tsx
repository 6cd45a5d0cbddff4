import type { ReactNode } from 'react';
import { REASONS, type Reason } from '@/lib/capabilities/reasons';

export function RejectButtons({ onReject }: { onReject(reason: Reason): void }): ReactNode {
  return (
    <div role="group" aria-label="Reject, because" className="row gap-x-2">
      <span className="meta">Reject:</span>
      {(Object.keys(REASONS) as Reason[]).map((reason, index) => (
        <button key={reason} className="button-quiet gap-1.5" onClick={() => onReject(reason)}>
          <kbd aria-hidden="true" className="max-sm:hidden">
            {index + 1}
          </kbd>
          {REASONS[reason]}
        </button>
      ))}
    </div>
  );
}
