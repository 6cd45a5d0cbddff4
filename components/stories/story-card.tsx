import type { ReactNode } from 'react';
import { DiffView } from '@/components/articles/diff-view';
import { Age } from '@/components/text/age';
import { RichText } from '@/components/text/rich-text';
import { bylineOf } from '@/lib/articles/byline';
import { SECTION_TITLES } from '@/lib/headlines/sections';
import { firstReports } from '@/lib/headlines/stories';
import type { ShownStory } from '@/lib/reading/front-page';
import { shorten } from '@/lib/text/strings';
import { hrefWith } from '@/lib/web/href';
import { ArticleMarks } from './article-marks';

interface Props {
  story: ShownStory;
  /** A brief has no excerpt. */
  size?: 'lead' | 'card' | 'brief';
  /** The time of a past front page. */
  now?: Date;
  /** What a signed-in person can do with it. */
  children?: ReactNode;
}

const PUBLISHERS_NAMED = 2;
const OTHER_REPORTS_SHOWN = 3;
const HEADLINE = { lead: 'text-[1.875rem] sm:text-[2.625rem]', card: 'text-[1.3125rem]', brief: 'text-lg' };

export function StoryCard({ story, size = 'card', now, children }: Props): ReactNode {
  const { id, section, isNew, change, lead, thread = [], otherReports = [] } = story;
  const reports = firstReports(story);
  const unnamed = reports.length - PUBLISHERS_NAMED;
  const isLead = size === 'lead';
  return (
    <article data-entry tabIndex={-1} className="group min-w-0 scroll-my-24 space-y-1.5 outline-offset-8">
      {(section !== 'other' || isNew) && (
        <p className="kicker">
          {section !== 'other' && `${SECTION_TITLES[section]} `}
          {isNew && <span className="text-accent">New</span>}
        </p>
      )}
      <h2
        dir="auto"
        className={`headline group-has-[[data-on=read]]:font-normal group-has-[[data-on=read]]:text-muted ${HEADLINE[size]}`}
      >
        <a data-open href={`/stories/${id}`}>
          <RichText text={shorten(story.title, 150)} />
        </a>
      </h2>
      {(change || (size !== 'brief' && (story.note ?? lead.excerpt))) && (
        <p
          dir="auto"
          className={isLead ? 'copy' : `font-serif leading-snug text-muted ${change ? '' : 'line-clamp-3'}`}
        >
          {change ? <DiffView pieces={change} /> : (story.note ?? <RichText text={lead.excerpt} />)}
        </p>
      )}
      <div className="meta row gap-y-0">
        <span>
          <bdi className="font-medium text-ink">{reports.slice(0, PUBLISHERS_NAMED).map(bylineOf).join(', ')}</bdi>
          {unnamed > 0 && ` +${unnamed}`} · <Age time={story.at} now={now} />
        </span>
        {size !== 'brief' && story.note && !change && <span>Summary by a model</span>}
        <ArticleMarks articles={story.articles} />
        <span className="flex gap-3">
          {children}{' '}
          {size !== 'brief' && (
            <a className="link tap" href={`${hrefWith(`/stories/${id}`, { at: now?.toISOString() })}#why`}>
              Why here?
            </a>
          )}
        </span>
        <a hidden href={lead.url} rel="noreferrer nofollow">
          The publisher&apos;s page
        </a>
      </div>
      {isLead && otherReports.length > 0 && (
        <ul className="divide-y border-t">
          {otherReports.slice(0, OTHER_REPORTS_SHOWN).map((report) => (
            <li key={report.id} className="py-1.5 leading-snug">
              <a dir="auto" href={`/articles/${report.id}`} className="font-serif text-base hover:text-accent">
                <RichText text={shorten(report.title, 120)} />
              </a>{' '}
              <span className="meta">{bylineOf(report)}</span>
            </li>
          ))}
        </ul>
      )}
      {thread.length > 0 && (
        <ul aria-label="More on this affair" className="space-y-1 border-s-2 ps-3">
          {thread.map((other) => (
            <li key={other.id} className="leading-snug">
              <a
                dir="auto"
                href={`/stories/${other.id}`}
                className={`font-serif text-base hover:text-accent ${other.read ? 'text-muted' : ''}`}
              >
                <RichText text={shorten(other.title, 120)} />
              </a>{' '}
              {other.isNew && <span className="kicker text-accent">New</span>}
            </li>
          ))}
          <li>
            <a className="meta link tap" href={`/threads/${story.threadId}`}>
              The whole thread
            </a>
          </li>
        </ul>
      )}
    </article>
  );
}
