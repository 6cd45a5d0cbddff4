import type { ReactNode } from 'react';
import { LocalTime } from '@/components/text/local-time';
import { RichText } from '@/components/text/rich-text';
import { bylineOf } from '@/lib/articles/byline';
import type { Story } from '@/lib/headlines/stories';
import type { News } from '@/lib/reading/thread-visits';
import { plural, shorten } from '@/lib/text/strings';

interface Props {
  stories: readonly Story[];
  news?: Map<string, News>;
  /** What a reviewer can do with each. */
  tools?: (story: Story) => ReactNode;
}

const wordsFor = ({ isNew, newReports }: News): string => (isNew ? 'New' : plural(newReports, 'new report'));

/** Stories by the day of their first report. */
export function StoryRows({ stories, news, tools }: Props): ReactNode {
  return (
    <ol className="divide-y">
      {stories.map((story) => {
        const own = news?.get(story.id);
        return (
          <li
            key={story.id}
            data-entry
            tabIndex={-1}
            className="grid scroll-my-24 gap-x-4 py-2.5 sm:grid-cols-[6rem_1fr]"
          >
            <span className="meta pt-0.5">
              <LocalTime time={story.articles[0]?.rankedAt ?? story.at} show="day" />
            </span>
            <div className="min-w-0">
              <a
                data-open
                dir="auto"
                href={`/stories/${story.id}`}
                className="block font-serif text-[1.0625rem] leading-snug font-medium hover:text-accent"
              >
                <RichText text={shorten(story.title, 150)} />
              </a>
              <div className="meta row gap-y-0">
                <span>
                  <bdi>{bylineOf(story.lead)}</bdi>
                  {story.independentReports > 1 && ` +${story.independentReports - 1}`}
                </span>
                {own && <span className="text-accent">{wordsFor(own)}</span>}
                {tools?.(story)}
              </div>
            </div>
          </li>
        );
      })}
    </ol>
  );
}
