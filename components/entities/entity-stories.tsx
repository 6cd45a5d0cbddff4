import type { ReactNode } from 'react';
import { Pager } from '@/components/frame/pager';
import { Section } from '@/components/frame/sheet';
import { StoryLines } from '@/components/stories/story-lines';
import type { EntityNews } from '@/lib/reading/entity-stories';
import { withoutMarkers } from '@/lib/trust/quarantine-marker';

interface Props extends EntityNews {
  name: string;
  query: Partial<Record<string, string>>;
}

export function EntityStories({ name, stories, isAbout, hasOthers, more, query }: Props): ReactNode {
  return (
    <Section id="news" title={isAbout || stories.length === 0 ? 'In the news' : 'Mentioned in passing'}>
      {stories.length === 0 ? <p className="meta">No story names it yet.</p> : <StoryLines stories={stories} dated />}
      <Pager query={query} more={more} />
      {hasOthers && (
        <a className="link tap text-sm" href={isAbout ? '?show=mentions#news' : '?#news'}>
          {isAbout
            ? `Stories that mention ${withoutMarkers(name)} in passing`
            : `Stories about ${withoutMarkers(name)}`}
        </a>
      )}
    </Section>
  );
}
