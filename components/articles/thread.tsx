import type { ReactNode } from 'react';
import { LocalTime } from '@/components/text/local-time';
import { RichText } from '@/components/text/rich-text';
import type { readThread } from '@/lib/articles/read-thread';
import { withoutMarkers } from '@/lib/trust/quarantine-marker';
import { ArticleBody } from './article-body';
import { Warnings } from './article-warnings';

export function Thread({
  posts,
  currentId,
}: {
  posts: Awaited<ReturnType<typeof readThread>>;
  currentId: string;
}): ReactNode {
  return (
    <ol aria-label="The thread" className="space-y-6">
      {posts.map(({ id, url, title, author, tier, publishedAt, blocks, injectionFlags, signals }) => (
        <li key={id} className={`space-y-2 border-s-2 ps-4 ${id === currentId ? 'border-s-accent' : ''}`}>
          <p className="meta row">
            <bdi className="font-medium text-ink">{author && withoutMarkers(author)}</bdi>
            <span className="chip">{tier}</span>
            <a className="link" href={`/articles/${id}`}>
              <LocalTime time={publishedAt} />
            </a>
          </p>
          {id !== currentId && !url.includes('#') && (
            <h2 dir="auto" className="headline text-xl">
              <RichText text={title} />
            </h2>
          )}
          {id !== currentId && <Warnings codes={[...injectionFlags, ...signals]} />}
          <ArticleBody blocks={blocks} linksHref={`/api/v1/articles/${id}/links`} />
        </li>
      ))}
    </ol>
  );
}
