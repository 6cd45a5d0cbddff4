import type { ReactNode } from 'react';
import { bylineOf } from '@/lib/articles/byline';
import type { Story } from '@/lib/headlines/stories';
import { lineOf, LINES_OF_THE_DAY } from '@/lib/reading/story-in-brief';

/** `stories` are the reader's own top stories, so what they have muted is already left out. */
export function FiveLines({ stories }: { stories: Story[] }): ReactNode {
  if (stories.length < LINES_OF_THE_DAY) return null;
  const lines = stories.slice(0, LINES_OF_THE_DAY).map((story) => ({ story, ...lineOf(story) }));
  return (
    <section aria-label="Today in five lines" className="mb-5 gap-x-8 border-b border-ink pb-3 lg:flex">
      <p className="kicker shrink-0 pt-1 text-accent">Today in five lines</p>
      <ol className="min-w-0 list-decimal space-y-1 ps-5 font-serif text-[1.0625rem] leading-snug marker:text-muted">
        {lines.map(({ story, line, isLineWritten }) => (
          <li key={story.id} dir="auto">
            <a className="hover:text-accent" href={`/stories/${story.id}`}>
              {line}
            </a>{' '}
            <span className="meta font-sans whitespace-nowrap">
              {isLineWritten ? 'by a model' : bylineOf(story.lead)}
            </span>
          </li>
        ))}
      </ol>
    </section>
  );
}
