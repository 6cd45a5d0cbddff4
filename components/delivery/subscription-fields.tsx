'use client';

import { capitalize } from 'es-toolkit';
import { type ReactNode, useState } from 'react';
import { Checkbox, Field, Select } from '@/components/forms/fields';
import type { AlertPreview } from '@/lib/delivery/preview-alert';
import { WEEKDAYS } from '@/lib/core/time';
import type { Action } from '@/lib/web/action-result';
import { SearchPreview } from './search-preview';

export function AlertFields({
  alerts,
  query,
  entity,
  source,
  thread,
  preview,
}: {
  alerts: Record<string, string>;
  query?: string;
  entity?: string;
  /** The source that the follow was limited to. */
  source?: { id: string; name: string };
  thread?: { id: string; title: string };
  preview: Action<AlertPreview>;
}): ReactNode {
  const [about, setAbout] = useState(thread ? 'thread' : entity ? 'entity' : 'search');
  const [typed, setTyped] = useState(query ?? '');
  const [isLimited, setLimited] = useState(true);
  return (
    <div className="grid gap-4 sm:grid-cols-2">
      <Select
        label="Tell me of"
        name="about"
        choices={alerts}
        value={about}
        onChange={({ target }) => setAbout(target.value)}
      />
      {about === 'search' && (
        <Field
          label="Words"
          name="query"
          defaultValue={query}
          onChange={({ target }) => setTyped(target.value)}
          placeholder={'"open weights" OR licence -rumour'}
          maxLength={200}
          required
        />
      )}
      {about === 'entity' && <Field label="Its name" name="entity" defaultValue={entity} required />}
      {source && (about === 'search' || about === 'entity') && (
        <Checkbox
          label={`Only from ${source.name}`}
          name="source"
          value={source.id}
          checked={isLimited}
          onChange={({ target }) => setLimited(target.checked)}
        />
      )}
      {about === 'search' && (
        <SearchPreview query={typed} source={source && isLimited ? source.id : ''} preview={preview} />
      )}
      {thread && about === 'thread' && (
        <p dir="auto" className="self-end font-serif leading-snug">
          <input type="hidden" name="thread" value={thread.id} />
          {thread.title}
        </p>
      )}
      {about === 'coverage' && (
        <Field label="How many publishers" name="publishers" type="number" min={2} max={50} defaultValue={3} required />
      )}
    </div>
  );
}

export function ScheduleFields({ every: given, on }: { every: string; on: string }): ReactNode {
  const [every, setEvery] = useState(given);
  const days = Object.fromEntries(WEEKDAYS.map((day) => [day, capitalize(day)]));
  return (
    <div className="grid grid-cols-2 gap-4 sm:grid-cols-3">
      <Select
        label="How often"
        name="every"
        choices={{ day: 'Every day', week: 'Every week' }}
        value={every}
        onChange={({ target }) => setEvery(target.value)}
      />
      {every === 'week' && <Select label="On" name="on" choices={days} defaultValue={on} />}
      <Field label="At" name="at" type="time" defaultValue="07:00" required />
    </div>
  );
}

export function ChannelFields({ hasMail }: { hasMail: boolean }): ReactNode {
  const [channel, setChannel] = useState(hasMail ? 'email' : 'slack');
  return (
    <div className="grid gap-4 sm:grid-cols-2">
      <Select
        label="By"
        name="channel"
        choices={{
          ...(hasMail && { email: 'Mail, to your own address' }),
          slack: 'A chat service',
          webhook: 'Signed webhook',
        }}
        value={channel}
        onChange={({ target }) => setChannel(target.value)}
      />
      {channel !== 'email' && (
        <Field
          label="Webhook address"
          name="url"
          type="url"
          placeholder="https://"
          autoComplete="off"
          hint={channel === 'slack' ? 'From Slack, Discord, Teams, Google Chat or Mattermost.' : undefined}
          required
        />
      )}
    </div>
  );
}
