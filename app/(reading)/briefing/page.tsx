import { BriefingEditor } from '@/components/briefing/briefing-editor';
import { Field } from '@/components/forms/fields';
import { Empty, Sheet } from '@/components/frame/sheet';
import { parseInput } from '@/lib/core/parse-input';
import { periodQuery } from '@/lib/core/period-query';
import { DAY, isoDay, shift, startOfDay } from '@/lib/core/time';
import { loadBriefing } from '@/lib/reading/briefing';
import { page } from '@/lib/web/page';

export default page('reader', async ({ runtime: { db }, person, query }) => {
  const { to = shift(startOfDay(new Date()), DAY), from = shift(to, -7 * DAY) } = parseInput(periodQuery, query);
  const sections = await loadBriefing(db, person.id, { from, to });
  const days = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeZone: 'UTC' }).formatRange(
    from,
    shift(to, -1),
  );

  return (
    <Sheet
      title="The briefing"
      intro="Your saved stories, then the period's by weight and coverage, however old. Tick what your team should see, add your own words, and copy it."
    >
      <form className="row mb-4 items-end">
        <Field label="From" name="from" type="date" defaultValue={isoDay(from)} />
        <Field label="To" name="to" type="date" defaultValue={isoDay(shift(to, -1))} />
        <button className="button-quiet">Show</button>
      </form>
      {sections.length === 0 ? (
        <Empty>Nothing was published in those days. Try a wider range.</Empty>
      ) : (
        <BriefingEditor heading={`AI briefing, ${days}`} sections={sections} draftKey={`briefing ${person.id}`} />
      )}
    </Sheet>
  );
});
