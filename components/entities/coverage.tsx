import type { ReactNode } from 'react';
import { DayBars } from '@/components/charts/day-bars';
import { Section } from '@/components/frame/sheet';
import type { EntityRef } from '@/lib/entities/entities';
import { EntityChips } from './entity-chips';

interface Props {
  weeks: { day: string; value: number }[];
  alongside: EntityRef[];
}

export function Coverage({ weeks, alongside }: Props): ReactNode {
  const isCharted = weeks.some(({ value }) => value > 0);
  if (!isCharted && alongside.length === 0) return null;
  return (
    <Section title="Coverage">
      <div className="grid gap-6 sm:grid-cols-2">
        {isCharted && <DayBars title="Articles" unit="week" days={weeks} />}
        {alongside.length > 0 && (
          <div className="min-w-0">
            <h3 className="kicker mb-2">Appears with</h3>
            <EntityChips entities={alongside} />
          </div>
        )}
      </div>
    </Section>
  );
}
