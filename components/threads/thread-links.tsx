import type { ReactNode } from 'react';
import { RichText } from '@/components/text/rich-text';
import type { Story } from '@/lib/headlines/stories';
import type { PlaceInThread } from '@/lib/reading/thread-page';
import { shorten } from '@/lib/text/strings';

function Neighbour({ side, story }: { side: string; story: Story | null }): ReactNode {
  if (!story) return null;
  return (
    <a href={`/stories/${story.id}`} className="block min-w-0 py-1 hover:text-accent">
      <span className="kicker block">{side}</span>{' '}
      <span dir="auto" className="block font-serif text-[1.0625rem] leading-snug">
        <RichText text={shorten(story.title, 120)} />
      </span>
    </a>
  );
}

/** Where a story stands in its thread. The children are a reviewer's tools. */
export function ThreadLinks({
  threadId,
  place: { place, count, before, after },
  children,
}: {
  threadId: string;
  place: PlaceInThread;
  children?: ReactNode;
}): ReactNode {
  return (
    <nav aria-label="Thread" className="border-y py-2">
      <div className="meta row gap-y-0">
        <a className="link tap" href={`/threads/${threadId}`}>
          {`Story ${place} of ${count} in a thread`}
        </a>
        {children}
      </div>
      <div className="grid gap-x-8 sm:grid-cols-2">
        <Neighbour side="Before" story={before} />
        <Neighbour side="After" story={after} />
      </div>
    </nav>
  );
}
