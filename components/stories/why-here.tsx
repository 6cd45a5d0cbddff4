import type { ReactNode } from 'react';
import { LocalTime } from '@/components/text/local-time';
import { SECTION_TITLES } from '@/lib/headlines/sections';
import type { Placing } from '@/lib/reading/placing';
import { RankFactors } from './rank-factors';

export function WhyHere({ placing: { story, at, sectionReason } }: { placing: Placing }): ReactNode {
  return (
    <>
      {at && (
        <p className="meta mb-2">
          These are its numbers on the front page of <LocalTime time={at} />.
        </p>
      )}
      <RankFactors story={story} />
      <p className="meta">
        {story.section === 'other' ? 'It has no section' : `It is under “${SECTION_TITLES[story.section]}”`} because{' '}
        {sectionReason}.
      </p>
    </>
  );
}
