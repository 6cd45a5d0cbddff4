import { partition } from 'es-toolkit';
import type { ReactNode } from 'react';
import { NEAR_MATCHES, NEAR_MATCHES_NOTE } from '@/lib/search/near-matches';
import type { Hit } from '@/lib/search/search-passages';
import { Empty, Section } from '../frame/sheet';
import { SearchHit } from './search-hit';

function HitList({ hits }: { hits: Hit[] }): ReactNode {
  return (
    <ol className="divide-y">
      {hits.map((hit) => (
        <SearchHit key={hit.id} hit={hit} />
      ))}
    </ol>
  );
}

export function SearchResults({ hits }: { hits: Hit[] }): ReactNode {
  if (hits.length === 0) return <Empty>Nothing matches. Try fewer words, or wider dates.</Empty>;
  const [near, matches] = partition(hits, (hit) => hit.near);
  return (
    <>
      {matches.length > 0 && <HitList hits={matches} />}
      {near.length > 0 && (
        <Section title={NEAR_MATCHES}>
          <p className="meta">{NEAR_MATCHES_NOTE}</p>
          <HitList hits={near} />
        </Section>
      )}
    </>
  );
}
