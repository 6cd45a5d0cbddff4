import type { ReactNode } from 'react';
import type { ApprovedFact } from '@/lib/capabilities/approved-facts';
import type { Illustrated } from '@/lib/capabilities/illustration';
import type { Score } from '@/lib/capabilities/scores';
import { showCost, showValue } from '@/lib/capabilities/show-value';
import type { Cost } from '@/lib/capabilities/workload';
import { isoDay } from '@/lib/core/time';
import { withoutMarkers } from '@/lib/trust/quarantine-marker';

/** It wraps, so that a long name does not push the next column off a phone's screen. */
function Qualifier({ children }: { children: string }): ReactNode {
  return (
    children && (
      <span
        dir="auto"
        className="block max-w-14 text-[0.6875rem] leading-tight whitespace-normal text-muted sm:max-w-36"
      >
        {withoutMarkers(children)}
      </span>
    )
  );
}

/** A value that leads to its evidence. */
export function FactValue({
  fact,
  withQualifier,
}: {
  fact: Illustrated['facts'][number] | ApprovedFact | Score | undefined;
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
      {withQualifier && <Qualifier>{fact.qualifier}</Qualifier>}
    </a>
  );
}

/** A score with its conditions, under a heading that names its benchmark. */
export function ScoreValue({ score }: { score: Score | undefined }): ReactNode {
  return <FactValue fact={score && { ...score, qualifier: score.conditions.join(', ') }} withQualifier />;
}

export function CostValue({ cost }: { cost: Cost | undefined }): ReactNode {
  if (!cost) return <FactValue fact={undefined} />;
  return (
    <>
      {showCost(cost.dollars)}
      <Qualifier>{cost.qualifier}</Qualifier>
    </>
  );
}
