import type { ReactNode } from 'react';
import type { EntityRef } from '@/lib/entities/entities';
import { withoutMarkers } from '@/lib/trust/quarantine-marker';
import { entityHref } from '@/lib/web/href';

export function EntityChips({ entities }: { entities: readonly EntityRef[] }): ReactNode {
  return (
    <ul className="row gap-x-2">
      {entities.map((entity) => (
        <li key={entity.id}>
          <a
            dir="auto"
            href={entityHref(entity)}
            className="chip inline-block py-1 text-sm text-ink hover:border-accent hover:text-accent"
          >
            {withoutMarkers(entity.name)}
          </a>
        </li>
      ))}
    </ul>
  );
}
