import type { ReactNode } from 'react';
import { LocalTime } from '@/components/text/local-time';
import type { ApprovedFact } from '@/lib/capabilities/approved-facts';
import { showValue } from '@/lib/capabilities/show-value';

/** A value that says as of when, and leads to its evidence. */
export function FactValue({ fact }: { fact: ApprovedFact | undefined }): ReactNode {
  if (!fact)
    return (
      <span className="text-muted" aria-label="Not known" role="img">
        –
      </span>
    );
  return (
    <a href={`/capabilities/${fact.modelId}#${fact.id}`} className="block hover:text-accent">
      <bdi>{showValue(fact)}</bdi>
      <span className="block text-[0.6875rem] whitespace-nowrap text-muted">
        <LocalTime time={fact.asOf} show="day" />
      </span>
    </a>
  );
}
