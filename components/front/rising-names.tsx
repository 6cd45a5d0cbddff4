import type { ReactNode } from 'react';
import { type RisingName, WEEKS_BEFORE } from '@/lib/reading/rising-names';
import { withoutMarkers } from '@/lib/trust/quarantine-marker';
import { entityHref } from '@/lib/web/href';

export function RisingNames({ names }: { names: RisingName[] }): ReactNode {
  if (names.length === 0) return null;
  return (
    <nav aria-label="Rising names" className="mb-6 border-y py-2 text-sm">
      <ul className="row">
        <li className="kicker">Rising</li>
        {names.map(({ publishers, before, ...entity }) => (
          <li key={entity.id}>
            <a dir="auto" className="link tap" href={entityHref(entity)}>
              {withoutMarkers(entity.name)}
            </a>{' '}
            <span className="meta">
              {publishers}, up from {before}
            </span>
          </li>
        ))}
      </ul>
      <p className="meta">
        Publishers with the name in a headline this week, against the busiest of the {WEEKS_BEFORE} weeks before.
      </p>
    </nav>
  );
}
