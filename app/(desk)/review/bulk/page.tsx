import { ActionForm } from '@/components/forms/action-form';
import { Select } from '@/components/forms/fields';
import { Ledger } from '@/components/frame/ledger';
import { Empty, Sheet } from '@/components/frame/sheet';
import { Age } from '@/components/text/age';
import { byField } from '@/lib/capabilities/approved-facts';
import { batchQuery, makersWithProposals, previewBatch, recentBatches } from '@/lib/capabilities/decide-in-bulk';
import { FIELD_NAMES, FIELDS } from '@/lib/capabilities/fields';
import { showField, showValue } from '@/lib/capabilities/show-value';
import { groupBy, unique } from '@/lib/core/collections';
import { parseInput } from '@/lib/core/parse-input';
import { plural } from '@/lib/text/strings';
import { page } from '@/lib/web/page';
import { approveAll, undo } from '../actions';

const FROM = { catalogues: 'Catalogues', anywhere: 'Catalogues and articles' };

export default page('reviewer', async ({ runtime: { db }, query: { done, ...query } }) => {
  const { values, disputed, seal } = await previewBatch(db, parseInput(batchQuery, query));
  const [makers, batches, models] = [
    await makersWithProposals(db),
    await recentBatches(db),
    groupBy(values, ({ modelId }) => modelId),
  ];
  return (
    <Sheet
      width="wide"
      title="Approve in bulk"
      kicker={<a href="/review">Review</a>}
      intro="These are the waiting values that nothing disputes. Look them over: approving puts them all in the table under your name, and can be undone."
    >
      {done && (
        <p role="status" className="notice mb-4">
          Approved.{' '}
          <a className="link" href="/capabilities">
            See the table
          </a>
          .
        </p>
      )}
      {batches.map(({ id, at, by, count }) => (
        <ActionForm key={id} action={undo} values={{ id }} submit="Undo" look="link" className="meta row mb-2">
          <span>
            {by ?? 'A reviewer'} approved {plural(count, 'value')} <Age time={at} />.
          </span>
        </ActionForm>
      ))}
      <form className="row my-4 items-end">
        <Select
          label="Maker"
          name="maker"
          choices={{ '': 'Any', ...Object.fromEntries(makers.map(({ id, name }) => [id, name])) }}
          defaultValue={query.maker}
        />
        <Select
          label="Field"
          name="field"
          choices={{ '': 'Any', ...Object.fromEntries(FIELD_NAMES.map((name) => [name, FIELDS[name].label])) }}
          defaultValue={query.field}
        />
        <Select label="Stated in" name="from" choices={FROM} defaultValue={query.from} />
        <button className="button-quiet">Show</button>
      </form>
      {disputed > 0 && (
        <p className="meta mb-3">
          {plural(disputed, 'value is', 'values are')} disputed, and left for{' '}
          <a className="link" href="/review">
            the board
          </a>
          .
        </p>
      )}
      {values.length === 0 ? (
        <Empty>
          Nothing that matches is waiting. A new catalogue takes a minute to arrive, and{' '}
          <a className="link" href="/review">
            the board
          </a>{' '}
          has what was read from articles.
        </Empty>
      ) : (
        <>
          <ActionForm
            action={approveAll}
            values={{ ...query, seal, upTo: values.at(-1)?.id ?? '' }}
            submit={`Approve ${plural(values.length, 'value')} for ${plural(models.size, 'model')}`}
            className="row sticky top-0 z-10 border-y bg-paper py-2"
          />
          <Ledger label="What will be approved" columns={['Model', 'Values', 'Stated in']}>
            {[...models].map(([modelId, own]) => (
              <tr key={modelId}>
                <th scope="row" className="min-w-32 font-medium">
                  <a dir="auto" className="link" href={`/review?model=${modelId}`}>
                    {own[0].model}
                  </a>
                </th>
                <td dir="auto" className="min-w-64">
                  {byField(own)
                    .map((fact) => `${showField(fact)}: ${showValue(fact)}`)
                    .join(' · ')}
                </td>
                <td className="text-muted">{unique(own.map(({ publisher }) => publisher)).join(', ')}</td>
              </tr>
            ))}
          </Ledger>
        </>
      )}
    </Sheet>
  );
});
