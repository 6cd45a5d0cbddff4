import type { ReactNode } from 'react';
import { ActionForm } from '@/components/forms/action-form';
import { Age } from '@/components/text/age';
import { LocalTime } from '@/components/text/local-time';
import { CHANNELS } from '@/lib/delivery/subscription-schema';
import type { SubscriptionView } from '@/lib/delivery/subscriptions';
import { plural } from '@/lib/text/strings';
import type { Action } from '@/lib/web/action-result';

const STATES: Partial<Record<string, string>> = {
  waiting: 'Waiting',
  sent: 'Sent',
  dropped: 'Not sent: nothing was left to tell',
};

export function SubscriptionRow({
  subscription,
  send,
  end,
}: {
  subscription: SubscriptionView;
  send: Action;
  end: Action;
}): ReactNode {
  const { id, kind, label, channel, host, nextAt, pausedBecause, deliveries } = subscription;
  return (
    <li className="space-y-1.5 py-3">
      <p>
        <span className="kicker block">{kind}</span>
        <bdi className="headline text-xl">{label}</bdi>{' '}
        <span className="meta">
          {CHANNELS[channel]}
          {host && ` at ${host}`}
          {nextAt && (
            <>
              {' '}
              · next <LocalTime time={nextAt} />
            </>
          )}
        </span>
      </p>
      {pausedBecause && (
        <p className="notice">Paused. {pausedBecause} Send it now to start again; what waits will follow.</p>
      )}
      <ul className="meta">
        {deliveries.map((one) => (
          <li key={one.id}>
            <Age time={one.createdAt} /> · {one.kind} · {STATES[one.state]}
            {one.lastError && `, after ${plural(one.tries, 'try', 'tries')}. ${one.lastError}`}
          </li>
        ))}
      </ul>
      <div className="row">
        <ActionForm
          action={send}
          values={{ id }}
          submit={kind === 'digest' ? 'Send it now' : 'Send a test'}
          look="button-quiet"
          className="row"
        />
        {kind === 'digest' && (
          <a className="button-quiet" href={`/alerts/preview?every=${subscription.every}`}>
            Preview
          </a>
        )}
        <ActionForm action={end} values={{ id }} submit="Unsubscribe" look="button-quiet" className="row" />
      </div>
    </li>
  );
}
