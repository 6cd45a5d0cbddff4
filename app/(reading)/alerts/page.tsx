import { ZoneNote } from '@/components/briefing/zone-note';
import { AlertFields, ChannelFields, ScheduleFields } from '@/components/delivery/subscription-fields';
import { SubscriptionRow } from '@/components/delivery/subscription-row';
import { ActionForm } from '@/components/forms/action-form';
import { Field } from '@/components/forms/fields';
import { Section, Sheet } from '@/components/frame/sheet';
import { hasRole } from '@/lib/auth/roles';
import { localLinksNotice } from '@/lib/core/local-links-notice';
import { canMail, NO_MAIL } from '@/lib/core/mail';
import { ALERTS } from '@/lib/delivery/subscription-schema';
import { listSubscriptions } from '@/lib/delivery/subscriptions';
import { resolveThreadId, titleOfThread } from '@/lib/headlines/threads';
import { timeZoneOf } from '@/lib/reading/time-zone';
import { nameOfSource } from '@/lib/sources/list-sources';
import { withoutMarkers } from '@/lib/trust/quarantine-marker';
import { page } from '@/lib/web/page';
import { setZone } from '../actions';
import { addSubscription, endSubscription, previewSearch, sendAtOnce } from './actions';

export default page('reader', async ({ runtime: { db, settings }, person, query }) => {
  const subscriptions = await listSubscriptions(db, person.id);
  const hasMail = canMail(settings);
  const linksNotice = localLinksNotice(settings);
  const source = query.source ? { id: query.source, name: await nameOfSource(db, query.source) } : undefined;
  const threadTitle = query.thread && (await titleOfThread(db, await resolveThreadId(db, query.thread)));
  const thread = query.thread && threadTitle ? { id: query.thread, title: withoutMarkers(threadTitle) } : undefined;
  const alerts = Object.fromEntries(
    Object.entries(ALERTS)
      .filter(([, { role }]) => hasRole(person, role))
      // A thread is chosen on its own page.
      .filter(([name]) => name !== 'thread' || thread)
      .map(([name, { label }]) => [name, label]),
  );
  return (
    <Sheet
      title="Alerts and digests"
      intro="An alert tells you within half a minute, once for each story. A digest is your briefing, at your hour. Both respect your mutes."
    >
      {!hasMail && (
        <p className="notice mb-4">
          {NO_MAIL} Webhooks work without one, and so does the feed of each{' '}
          <a className="link" href="/following">
            followed search
          </a>
          .
        </p>
      )}
      {linksNotice && <p className="notice mb-4">{linksNotice}</p>}
      <ul className="divide-y">
        {subscriptions.map((subscription) => (
          <SubscriptionRow key={subscription.id} subscription={subscription} send={sendAtOnce} end={endSubscription} />
        ))}
      </ul>
      <Section title="A new alert">
        <ActionForm action={addSubscription} values={{ kind: 'alert' }} submit="Add the alert">
          <AlertFields
            alerts={alerts}
            query={query.q}
            entity={query.entity}
            source={source}
            thread={thread}
            preview={previewSearch}
          />
          <ChannelFields hasMail={hasMail} />
        </ActionForm>
      </Section>
      <Section id="digest" title="A new digest">
        <ZoneNote zone={await timeZoneOf(db, person.id)} save={setZone} />
        <ActionForm action={addSubscription} values={{ kind: 'digest' }} submit="Add the digest">
          <ScheduleFields every="day" on="monday" />
          <ChannelFields hasMail={hasMail} />
        </ActionForm>
        <a className="link tap text-sm" href="/alerts/preview">
          Preview today&apos;s digest
        </a>
      </Section>
      <Section id="question" title="A standing question">
        <p className="meta">
          It is asked of the articles that have arrived since the last time. If they say nothing on it, nothing is sent.
        </p>
        <ActionForm action={addSubscription} values={{ kind: 'question' }} submit="Add the question">
          <Field
            label="Question"
            name="question"
            defaultValue={query.question}
            placeholder="Which AI companies raised money, and how much?"
            maxLength={2000}
            required
          />
          <ScheduleFields every="week" on="friday" />
          <ChannelFields hasMail={hasMail} />
        </ActionForm>
      </Section>
    </Sheet>
  );
});
