import type { ReactNode } from 'react';
import { CheckedDraft } from '@/components/check/checked-draft';
import { useCheck } from '@/components/check/use-check';
import { Outcome } from '@/components/forms/action-form';
import type { BriefingItem } from '@/lib/briefings/briefing-item';

/** The author's own words, checked as any draft is. */
export function CheckEdits({ items }: { items: BriefingItem[] }): ReactNode {
  const { progress, start } = useCheck();
  const own = items
    .flatMap(({ summary, wordedBy, comment }) => [wordedBy === 'author' && summary, comment])
    .filter(Boolean);
  if (own.length === 0) return null;
  return (
    <div className="mt-6 space-y-2">
      <button
        type="button"
        className="button-quiet"
        disabled={progress?.running}
        onClick={() => start(own.join('\n\n'))}
      >
        Check my edits against the archive
      </button>
      <Outcome error={progress?.error} />
      {progress && !progress.error && <CheckedDraft {...progress} />}
    </div>
  );
}
