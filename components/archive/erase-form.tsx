import { sum } from 'es-toolkit';
import type { ReactNode } from 'react';
import { ActionForm } from '@/components/forms/action-form';
import { Field } from '@/components/forms/fields';
import { plural } from '@/lib/text/strings';
import type { Erasable } from '@/lib/upkeep/erase';
import type { Loss } from '@/lib/upkeep/preview-erasure';
import type { Action } from '@/lib/web/action-result';

interface Props {
  action: Action;
  what: Erasable;
  id: string;
  losses: Loss[];
}

const REACH: Record<Erasable, string> = {
  original: 'These bytes are taken from every source that carried them, and are refused from now on.',
  article: 'Every revision goes, and its source cannot bring it back. Other articles with the same text stay.',
  source: 'It is no longer crawled. Other sources keep their articles, even those with the same text.',
};

function wordsOf({ articles, trimmed, stopsWatching }: Loss): string {
  return [
    articles > 0 && plural(articles, 'article'),
    trimmed > 0 && `an earlier revision of ${plural(trimmed, 'article')}`,
    stopsWatching && 'the page is no longer watched',
  ]
    .filter(Boolean)
    .join(', and ');
}

export function EraseForm({ action, what, id, losses }: Props): ReactNode {
  const total = sum(losses.map(({ articles }) => articles));
  return (
    <details className="mt-10 border-t pt-3">
      <summary className="meta py-1">Erase this {what}</summary>
      <ActionForm action={action} values={{ what, id }} submit="Erase it for good" className="mt-3 space-y-3">
        <div className="notice space-y-2">
          <p className="font-semibold">{total > 0 ? plural(total, 'article') : 'No whole article'} will go.</p>
          <ul className="list-disc ps-5 empty:hidden">
            {losses.map((loss) => (
              <li key={loss.sourceId}>
                <bdi>{loss.source}</bdi>: {wordsOf(loss)}
              </li>
            ))}
          </ul>
          <p>
            {REACH[what]} Quotes, notes and saved answers made from what goes are erased too. It all goes at once, and
            cannot be undone.
          </p>
          <p>
            Any daily backups in Broadsheet’s data folder are kept, and are rewritten without it in the background.
            Other backups, and a Postgres server’s own, still hold it. <code>broadsheet restore</code> erases it again
            if it can find this desk’s record of erasures, and says so if it cannot.
          </p>
        </div>
        <Field
          label="Why"
          name="reason"
          required
          maxLength={500}
          hint="Kept for ever, with your name. Do not repeat what you are erasing."
        />
      </ActionForm>
    </details>
  );
}
