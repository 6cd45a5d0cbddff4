import type { ReactNode } from 'react';
import type { FollowedMatches } from '@/lib/reading/followed-searches';

export function NewMatches({ searches }: { searches: FollowedMatches[] }): ReactNode {
  const matched = searches.filter(({ articleIds }) => articleIds.length > 0);
  if (matched.length === 0) return null;
  return (
    <p className="row mb-6 border-y py-2 text-sm">
      <span className="kicker">Following</span>
      {matched.map(({ id, label, articleIds }) => (
        <a key={id} className="link" href={`/following#${id}`}>
          <bdi>{label}</bdi>: {articleIds.length} new
        </a>
      ))}
    </p>
  );
}
