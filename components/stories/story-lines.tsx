import type { ReactNode } from 'react';
import { LocalTime } from '@/components/text/local-time';
import { RichText } from '@/components/text/rich-text';
import { bylineOf } from '@/lib/articles/byline';
import type { ShownStory } from '@/lib/reading/front-page';
import { shorten } from '@/lib/text/strings';

/** Stories as headlines alone. `dated` puts the day before each. `tools` show on the line that the keyboard is on, and on a phone on all. */
export function StoryLines({
  stories,
  dated,
  tools,
}: {
  stories: readonly ShownStory[];
  dated?: boolean;
  tools?: (story: ShownStory) => ReactNode;
}): ReactNode {
  return (
    <ol className="divide-y">
      {stories.map((story) => (
        <li
          key={story.id}
          data-entry
          tabIndex={-1}
          className={`group scroll-my-24 py-2 ${dated ? 'grid gap-x-4 sm:grid-cols-[6rem_1fr]' : ''}`}
        >
          {dated && (
            <span className="meta pt-0.5">
              <LocalTime time={story.at} show="day" />
            </span>
          )}
          <p dir="auto" className="min-w-0 leading-snug">
            <a
              data-open
              href={`/stories/${story.id}`}
              className="font-serif text-[1.0625rem] font-medium group-has-[[data-on=read]]:font-normal group-has-[[data-on=read]]:text-muted hover:text-accent"
            >
              <RichText text={shorten(story.title, 150)} />
            </a>{' '}
            <span className="meta">
              {bylineOf(story.lead)}
              {story.independentReports > 1 && ` +${story.independentReports - 1}`}
              {story.isNew && <span className="text-accent"> · New</span>}
            </span>
            {tools && (
              <span className="meta hidden gap-3 ps-3 group-focus:inline-flex has-[:focus,[role=alert]]:inline-flex max-sm:inline-flex pointer-coarse:inline-flex">
                {tools(story)}
              </span>
            )}
          </p>
        </li>
      ))}
    </ol>
  );
}
