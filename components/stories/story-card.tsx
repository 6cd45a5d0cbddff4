import type { ReactNode } from 'react';
import { DiffView } from '@/components/articles/diff-view';
import { bylineOf } from '@/lib/articles/byline';
import { firstReports } from '@/lib/headlines/stories';
import type { ShownStory } from '@/lib/reading/front-page';
import { shorten } from '@/lib/text/strings';
import { Age } from '../text/age';
import { RichText } from '../text/rich-text';
import { ArticleMarks } from './article-marks';
import { ModelNote } from './model-note';
import { RankFactors } from './rank-factors';

interface Props {
  story: ShownStory;
  lead?: boolean;
  /** The time of a past front page. */
  now?: Date;

  /** What a signed-in person can do with it. */
  children?: ReactNode;
}

const PUBLISHERS_NAMED = 3;
const OTHER_REPORTS_SHOWN = 4;

export function StoryCard({ story, lead, now, children }: Props): ReactNode {
  const { topic, isNew, change } = story;
  const reports = firstReports(story);
  const clamp = change ? '' : story.note ? 'line-clamp-2' : 'line-clamp-4';
  const unnamed = reports.length - PUBLISHERS_NAMED;
  return (
    <article data-entry tabIndex={-1} className="group min-w-0 scroll-my-24 space-y-2 outline-offset-8">
      {(topic || isNew) && (
        <p className="kicker row">
          {topic && <bdi>{topic}</bdi>}
          {isNew && <span className="text-accent">New</span>}
        </p>
      )}
      <h2
        dir="auto"
        className={`headline group-has-[[data-on=read]]:font-normal group-has-[[data-on=read]]:text-muted ${lead ? 'text-[2rem] sm:text-5xl' : 'text-[1.375rem]'}`}
      >
        <a data-open href={`/stories/${story.id}`}>
          <RichText text={shorten(story.title, lead ? 140 : 200)} />
        </a>
      </h2>
      {(change || story.lead.excerpt) && (
        <p
          dir="auto"
          className={lead ? 'copy sm:text-xl' : `font-serif text-[1.0625rem] leading-snug text-muted ${clamp}`}
        >
          {change ? <DiffView pieces={change} /> : <RichText text={story.lead.excerpt} />}
        </p>
      )}
      <ModelNote note={story.note} />
      <div className="meta row">
        <span className={children && !lead ? 'basis-full' : ''}>
          <bdi className="font-medium text-ink">{reports.slice(0, PUBLISHERS_NAMED).map(bylineOf).join(', ')}</bdi>
          {unnamed > 0 && ` and ${unnamed} more`} · <Age time={story.at} now={now} />
        </span>
        <ArticleMarks articles={story.articles} />
        {children}
        <details className="open:basis-full">
          <summary className="link list-none py-0.5" aria-label="Why this is here">
            Why here?
          </summary>
          <div className="mt-2">
            <RankFactors story={story} />
          </div>
        </details>
        <a hidden href={story.lead.url} rel="noreferrer nofollow">
          The publisher&apos;s page
        </a>
      </div>
      {lead && reports.length > 1 && (
        <ul className="mt-4 divide-y border-t">
          {reports.slice(1, 1 + OTHER_REPORTS_SHOWN).map((report) => (
            <li key={report.id} className="py-2">
              <a dir="auto" href={`/articles/${report.id}`} className="font-serif text-[1.0625rem] hover:text-accent">
                <RichText text={shorten(report.title, 140)} />
              </a>{' '}
              <span className="meta">{bylineOf(report)}</span>
            </li>
          ))}
        </ul>
      )}
    </article>
  );
}
