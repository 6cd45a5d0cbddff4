import type { ReactNode } from 'react';
import { Empty } from '@/components/frame/sheet';
import type { Query } from '@/lib/web/page';

export function EmptyFrontPage({
  query: { at, topic, show, publisher },
  isAdmin,
}: {
  query: Query;
  isAdmin: boolean;
}): ReactNode {
  if (show)
    return (
      <Empty>
        You are up to date.{' '}
        <a className="link" href="/">
          Show all stories
        </a>
        .
      </Empty>
    );
  if (at || topic || publisher)
    return (
      <Empty>
        No story matches.{' '}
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
