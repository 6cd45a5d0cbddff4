import type { ReactNode } from 'react';
import type { SourceView } from '@/lib/sources/list-sources';
import { plural } from '@/lib/text/strings';
import type { Action } from '@/lib/web/action-result';
import { ActionForm } from '../forms/action-form';

/** For admins: the sources that an upgrade closed. */
export function ClosedSources({ sources, dismiss }: { sources: SourceView[]; dismiss: Action }): ReactNode {
  if (sources.length === 0) return null;
  return (
    <section aria-label="Closed at the upgrade" className="notice mb-4 space-y-2">
      <p>
        The upgrade closed {plural(sources.length, 'source')} to visitors, for what looks like a key in the address.
        Visitors may have seen that key in links, so ask its publisher for a new one. If it is no secret, make the
        source public again on its page.
      </p>
      <ul className="list-disc ps-5">
        {sources.map(({ id, title }) => (
          <li key={id}>
            <a dir="auto" className="link" href={`/sources/${id}`}>
              {title}
            </a>
          </li>
        ))}
      </ul>
      <ActionForm action={dismiss} submit="Dismiss this list" look="link" />
    </section>
  );
}
