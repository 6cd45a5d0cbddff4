'use client';

import { useState, type ReactNode } from 'react';
import type { Preview } from '@/lib/ingest/preview-source';
import type { Action } from '@/lib/web/action-result';
import { Outcome, useSubmission } from '../forms/action-form';
import { Checkbox, Field, Select } from '../forms/fields';
import { LocalTime } from '../text/local-time';
import { RichText } from '../text/rich-text';
import { SecretField } from './secret-field';
import { WhoWillSee } from './who-will-see';
import { ADDRESSES, describeAudience, FORMATS, KINDS } from './words';

export function AddSourceForm({ action }: { action: Action<Preview> }): ReactNode {
  const {
    result: { data: preview, error },
    pending,
    formProps,
  } = useSubmission(action);
  const [format, setFormat] = useState('feed');
  return (
    <form {...formProps} className="space-y-4">
      <Field label="Address" name="url" {...ADDRESSES[format]} required />
      <div className="grid gap-4 sm:grid-cols-2">
        <Select
          label="Read it as"
          name="format"
          choices={FORMATS}
          value={format}
          onChange={({ target }) => setFormat(target.value)}
        />
        <Select label="Kind" name="kind" choices={KINDS} />
        <Field label="Publisher" name="publisher" placeholder="By default, its domain" />
        <Field label="Topic" name="topic" placeholder="Optional" />
        <SecretField format={format} />
      </div>
      <Checkbox name="visibility" value="members" label="Members only" />
      {['listing', 'page'].includes(format) && (
        <Field
          label="Only this part of the page"
          name="selector"
          placeholder="main .posts"
          hint="Optional: a CSS selector."
        />
      )}
      <WhoWillSee />
      <p className="row">
        <button className="button-quiet" disabled={pending}>
          Preview
        </button>
        <button className="button" name="follow" value="yes" disabled={pending}>
          Follow
        </button>
        {pending && (
          <span role="status" className="meta">
            Fetching …
          </span>
        )}
      </p>
      <Outcome
        error={
          error && format === 'feed' && /feed/i.test(error)
            ? `${error} If the site has no feed, read it as a list of articles.`
            : error
        }
      />
      {preview && (
        <div role="status" className="space-y-2 bg-card p-4">
          <p dir="auto" className="headline text-xl">
            {preview.title || 'Untitled'}
          </p>
          <p className="meta break-all">
            {preview.url} · showing {preview.lines.length} of {preview.total}
          </p>
          <noscript className="block text-sm font-medium">{describeAudience(preview.audience)}</noscript>
          <ul className="divide-y text-sm">
            {preview.lines.map(({ text, date }, index) => (
              <li key={index} dir="auto" className="py-1.5">
                <RichText text={text} />{' '}
                {date && (
                  <span className="meta">
                    <LocalTime time={date} show="day" />
                  </span>
                )}
              </li>
            ))}
          </ul>
        </div>
      )}
    </form>
  );
}
