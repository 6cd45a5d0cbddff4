import type { ReactNode } from 'react';
import { Field } from '@/components/forms/fields';
import { QueryBox } from '@/components/forms/query-box';
import { isoDay } from '@/lib/core/time';
import { hrefWith } from '@/lib/web/href';
import type { Query } from '@/lib/web/page';

interface Props {
  query: Query;
  topics: string[];
  fresh: number;
  signedIn: boolean;
}

/** Which stories the front page shows: of which topic and day, and whether only new or unread ones. */
export function EditionBar({
  query: { at, topic, show, publisher, section, view },
  topics,
  fresh,
  signedIn,
}: Props): ReactNode {
  const choice = (label: string, current: boolean, change: Query): ReactNode => (
    <a
      key={label}
      dir="auto"
      href={hrefWith('/', { at, topic, show, view, ...change })}
      aria-current={current || undefined}
      className="tap max-w-48 truncate hover:text-accent aria-[current]:font-semibold aria-[current]:text-ink"
    >
      {label}
    </a>
  );
  return (
    <div className="mb-4 space-y-3">
      <div className="grid items-start gap-x-8 gap-y-2 lg:grid-cols-3">
        <nav aria-label="Which stories" className="meta row gap-x-4 gap-y-0 lg:col-span-2 lg:pt-1">
          {choice('All', !topic && !show && !publisher && !section, { topic: '', show: '' })}
          {(fresh > 0 || show === 'new') &&
            choice(`${fresh} new since your last visit`, show === 'new', { show: show === 'new' ? '' : 'new' })}
          {signedIn && choice('Unread', show === 'unread', { show: show === 'unread' ? '' : 'unread' })}
          {topics.map((one) => choice(one, one === topic, { topic: one }))}
          {choice('As a list', view === 'list', { view: view ? '' : 'list' })}
          <details className="open:basis-full">
            <summary className="link tap list-none">Another day</summary>
            <form className="row my-1 items-end text-ink">
              <Field
                label="The front page at the end of"
                name="at"
                type="date"
                defaultValue={at?.slice(0, 10)}
                max={isoDay(new Date())}
                required
              />
              <button className="button-quiet">Show</button>
            </form>
          </details>
        </nav>
        <form action="/ask">
          <QueryBox label="Ask the archive" submit="Ask" />
        </form>
      </div>
      {at && (
        <p className="notice">
          This is the front page of {at}, ranked with today&apos;s weights.{' '}
          <a className="link" href="/">
            Back to today
          </a>
          .
        </p>
      )}
      {publisher && (
        <p className="notice">
          Every story from one publisher.{' '}
          <a className="link" href={hrefWith('/', { at })}>
            Back to the front page
          </a>
          .
        </p>
      )}
    </div>
  );
}
