import { pick } from 'es-toolkit';
import { DateTime } from 'luxon';
import { BriefingEditor } from '@/components/briefing/briefing-editor';
import { ZoneNote } from '@/components/briefing/zone-note';
import { ActionForm, Outcome } from '@/components/forms/action-form';
import { Field } from '@/components/forms/fields';
import { Empty, Section, Sheet } from '@/components/frame/sheet';
import { LocalTime } from '@/components/text/local-time';
import { type AuthorsBriefing, authorsBriefing } from '@/lib/briefings/authors-briefing';
import { briefingPeriod } from '@/lib/briefings/make-briefing';
import { briefingPath, listOwnBriefings } from '@/lib/briefings/shared-briefings';
import { isBroadsheetError } from '@/lib/core/errors';
import { siteUrl } from '@/lib/core/settings';
import { shift } from '@/lib/core/time';
import { receiverChoices } from '@/lib/delivery/send-briefing';
import { timeZoneOf } from '@/lib/reading/time-zone';
import { page } from '@/lib/web/page';
import { setZone } from '../actions';
import { saveEdits, send, share, withdraw } from './actions';

export default page('reader', async ({ runtime, person, query }) => {
  const { db, settings } = runtime;
  const shared = await listOwnBriefings(db, person.id);
  const zone = await timeZoneOf(db, person.id);
  const dayOf = (time: Date): string => DateTime.fromJSDate(time, { zone: zone ?? 'utc' }).toISODate() ?? '';
  let days = { from: query.from ?? '', to: query.to ?? '' };
  let briefing: AuthorsBriefing | null = null;
  let fault: string | undefined;
  try {
    const period = await briefingPeriod(db, person.id, query);
    days = { from: dayOf(period.from), to: dayOf(shift(period.to, -1)) };
    briefing = await authorsBriefing(runtime, person.id, period);
  } catch (error) {
    if (!isBroadsheetError(error, 'invalid_input')) throw error;
    fault = error.message;
  }
  return (
    <Sheet
      title="The briefing"
      intro={
        <>
          Ready to send. Untick what your team can skip, put it in your own order and words, and share it. Or{' '}
          <a className="link" href="/alerts">
            have it sent to you
          </a>
          .
        </>
      }
    >
      <form className="row mb-2 items-end">
        <Field label="From" name="from" type="date" defaultValue={days.from} />
        <Field label="To" name="to" type="date" defaultValue={days.to} />
        <button className="button-quiet">Show</button>
      </form>
      <ZoneNote zone={zone} save={setZone} />
      <Outcome error={fault} />
      {briefing?.sections.length === 0 && (
        <Empty>Nothing was published in those days, or your mutes hide it. Try a wider range.</Empty>
      )}
      {briefing?.sections[0] && (
        <BriefingEditor
          briefing={pick(briefing, ['heading', 'sections', 'ranking', 'draft'])}
          site={siteUrl(settings)}
          draftKey={`briefing ${person.id}`}
          save={saveEdits}
          sending={{ days, receivers: await receiverChoices(runtime, person.id), share, send }}
        />
      )}
      {shared.length > 0 && (
        <Section title="Briefings that you have shared">
          {shared.map((one) => (
            <div key={one.id} className="row text-sm">
              <a className="link" href={briefingPath(one)}>
                {one.heading}
              </a>
              <LocalTime time={one.createdAt} />
              <ActionForm action={withdraw} values={{ id: one.id }} submit="Withdraw" look="link" className="row" />
            </div>
          ))}
        </Section>
      )}
    </Sheet>
  );
});
