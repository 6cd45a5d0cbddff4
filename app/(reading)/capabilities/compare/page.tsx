import { ComparisonTable } from '@/components/capabilities/comparison-table';
import { Empty, Sheet } from '@/components/frame/sheet';
import { compareModels, MAX_COMPARED, tickedModels } from '@/lib/capabilities/comparison';
import { tableQuery } from '@/lib/capabilities/table';
import { showsCost } from '@/lib/capabilities/table-view';
import { costsByModel, showWorkload, workloadOf } from '@/lib/capabilities/workload';
import { idsOf } from '@/lib/core/collections';
import { parseInput } from '@/lib/core/parse-input';
import { hrefWith } from '@/lib/web/href';
import { page } from '@/lib/web/page';

export default page('anyone', async ({ runtime: { db }, query }) => {
  const view = parseInput(tableQuery, query);
  const tickedIds = idsOf(await tickedModels(db, query.models));
  const ids = tickedIds.slice(0, MAX_COMPARED);
  const comparison = await compareModels(db, ids);
  const workload = workloadOf(view);
  const costs = showsCost(view) ? await costsByModel(db, ids, workload) : undefined;
  return (
    <Sheet
      width={ids.length > 3 ? 'wide' : 'column'}
      title="Side by side"
      intro={
        <a className="link" href={hrefWith('/capabilities', { ...query, models: tickedIds.join() })}>
          Add or remove models
        </a>
      }
    >
      {tickedIds.length > MAX_COMPARED && (
        <p className="notice mb-4">
          These are the first {MAX_COMPARED} of the {tickedIds.length} models that you ticked. Remove some to see the
          others.
        </p>
      )}
      {ids.length === 0 ? (
        <Empty>Tick up to {MAX_COMPARED} models in the table first.</Empty>
      ) : (
        <>
          <ComparisonTable comparison={comparison} costs={costs} />
          <p className="meta mt-3">
            Prices are US dollars per million tokens.{costs && ` The cost is for ${showWorkload(workload)}.`}
          </p>
        </>
      )}
    </Sheet>
  );
});
