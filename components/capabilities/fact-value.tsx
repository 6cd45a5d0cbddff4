import type { ReactNode } from 'react';
import type { ApprovedFact } from '@/lib/capabilities/approved-facts';
import type { Illustrated } from '@/lib/capabilities/illustration';
import { showValue } from '@/lib/capabilities/show-value';
import { isoDay } from '@/lib/core/time';

/** A value that leads to its evidence. */
export function FactValue({
  fact,
  withQualifier,
}: {
  fact: Illustrated['facts'][number] | ApprovedFact | undefined;
  withQualifier?: boolean;
}): ReactNode {
  if (!fact)
    return (
      <span className="text-muted" aria-label="Not known" role="img">
        –
      </span>
    );
  if (!('asOf' in fact)) return <bdi>{showValue(fact)}</bdi>;
  return (
    <a
      href={`/capabilities/${fact.modelId}#${fact.id}`}
      title={`As of ${isoDay(fact.asOf)}`}
      className="block whitespace-nowrap hover:text-accent"
    >
      <bdi>{showValue(fact)}</bdi>
      {withQualifier && fact.qualifier && <span className="block text-[0.6875rem] text-muted">{fact.qualifier}</span>}
    </a>
  );
}
