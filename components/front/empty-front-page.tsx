import type { ReactNode } from 'react';
import { Empty } from '@/components/frame/sheet';
import { plural } from '@/lib/text/strings';
import type { Query } from '@/lib/web/page';

export function EmptyFrontPage({
  query: { at, topic, show, publisher, section },
  isAdmin,
  muted,
}: {
  query: Query;
  isAdmin: boolean;
  muted: number;
}): ReactNode {
  const isFiltered = Boolean(topic || publisher || section);
  if (muted > 0 && !show && !isFiltered)
    return (
      <Empty>
        Your mutes hide all {plural(muted, 'story', 'stories')} of these days.{' '}
        <a className="link" href="/following#muted">
          Change them
        </a>
        .
      </Empty>
    );
  if (show && !isFiltered)
    return (
      <Empty>
        You are up to date.{' '}
        <a className="link" href="/">
          Show all stories
        </a>
        .
      </Empty>
    );
  if (at || isFiltered)
    return (
      <Empty>
        {isFiltered ? 'No story matches this filter.' : 'Nothing was published in the three days up to then.'}{' '}
        <a className="link" href="/">
          Show today&apos;s
        </a>
        .
      </Empty>
    );
  return (
    <Empty>
      Nothing was published in the last three days. New sources take a minute to arrive.{' '}
      {isAdmin ? (
        <a className="link" href="/sources">
          See the sources
        </a>
      ) : (
        <a className="link" href="/search">
          Search older articles
        </a>
      )}
      .
    </Empty>
  );
}
