import type { ReactNode } from 'react';
import { ActionForm } from '@/components/forms/action-form';
import { Age } from '@/components/text/age';
import { LocalTime } from '@/components/text/local-time';
import { CHANNELS } from '@/lib/delivery/subscription-schema';
import type { SubscriptionView } from '@/lib/delivery/subscriptions';
import { plural } from '@/lib/text/strings';
import type { Action } from '@/lib/web/action-result';

const STATES: Partial<Record<string, string>> = {
  refused: 'Refused',
  waiting: 'Waiting',
  sent: 'Sent',
  dropped: 'Not sent: nothing was left to tell',
};

function Delivery({ delivery }: { delivery: SubscriptionView['deliveries'][number] }): ReactNode {
  const { createdAt, kind, state, tries, lastError, path } = delivery;
  const isGivenUp = state === 'dropped' && lastError;
  return (
    <li>
      <Age time={createdAt} /> · {kind} · {isGivenUp ? 'Given up' : STATES[state]}
      {lastError && `, after ${plural(tries, 'try', 'tries')}. ${lastError} `}
      {lastError && kind !== 'test' && (
        <a className="link" href={path}>
          Read it here
        </a>
      )}
    </li>
  );
}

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
        <span className="kicker block">{kind === 'question' ? 'standing question' : kind}</span>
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
          <Delivery key={one.id} delivery={one} />
        ))}
      </ul>
      <div className="row">
        <ActionForm
          action={send}
          values={{ id }}
          submit={kind === 'alert' ? 'Send a test' : 'Send it now'}
          look="button-quiet"
          className="row"
        />
        {kind === 'digest' && (
          <a className="button-quiet" href={`/alerts/preview?id=${id}`}>
            Preview
          </a>
        )}
        <ActionForm action={end} values={{ id }} submit="Unsubscribe" look="button-quiet" className="row" />
      </div>
    </li>
  );
}
