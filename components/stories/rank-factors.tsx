import type { ReactNode } from 'react';
import { HALF_LIFE_HOURS } from '@/lib/headlines/rank';
import { shownFactors } from '@/lib/headlines/shown-factors';
import type { Story } from '@/lib/headlines/stories';
import { plural } from '@/lib/text/strings';

/** "Why this is here": the three factors, as numbers and bars. */
export function RankFactors({ story }: { story: Story }): ReactNode {
  const { independentReports, firstHand } = story;
  const { score, ...factors } = shownFactors(story.factors);
  const rows = [
    {
      name: 'Source weight',
      value: factors.sourceWeight,
      full: 3,
      why: firstHand ? "the lab's own source" : 'its weightiest source',
    },
    { name: '× Recency', value: factors.recency, full: 1, why: `halves every ${HALF_LIFE_HOURS} h` },
    {
      name: '× Coverage',
      value: factors.coverage,
      full: 8,
      why: `${plural(independentReports, 'publisher')}; all communities count as one`,
    },
  ];
  return (
    <div className="meta grid grid-cols-[auto_auto_2.5rem_1fr] items-center gap-x-2 gap-y-1 tabular-nums">
      {rows.map(({ name, value, full, why }) => (
        <p key={name} className="contents">
          <span>{name}</span>
          <span className="text-ink">{value}</span>
          <svg viewBox="0 0 40 6" aria-hidden="true" className="h-1.5 w-10 bg-rule">
            <rect width={Math.min(1, value / full) * 40} height="6" className="fill-accent" />
          </svg>
          <span>{why}</span>
        </p>
      ))}
      <p className="contents font-medium text-ink">
        <span>= Score</span>
        <span>{score}</span>
      </p>
    </div>
  );
}
