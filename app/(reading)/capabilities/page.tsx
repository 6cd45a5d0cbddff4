import { EmptyTable } from '@/components/capabilities/empty-table';
import { ModelTable } from '@/components/capabilities/model-table';
import { CompareButton, PageButtons } from '@/components/capabilities/table-buttons';
import { TableFilters } from '@/components/capabilities/table-filters';
import { CostChart } from '@/components/charts/cost-chart';
import { PAGE_SIZE, pageNumber, pageWindow } from '@/components/frame/pager';
import { Empty, Section, Sheet } from '@/components/frame/sheet';
import { showRun } from '@/lib/capabilities/benchmarks';
import { tickedModels } from '@/lib/capabilities/comparison';
import { sampleIllustration } from '@/lib/capabilities/illustration';
import { tableQuery } from '@/lib/capabilities/table';
import { tableView } from '@/lib/capabilities/table-view';
import { showWorkload } from '@/lib/capabilities/workload';
import { idsOf } from '@/lib/core/collections';
import { parseInput } from '@/lib/core/parse-input';
import { page } from '@/lib/web/page';
import { tableAddress } from '@/lib/web/table-address';

export default page('anyone', async ({ runtime: { db }, person, query }) => {
  const address = tableAddress(query);
  const table = await tableView(db, parseInput(tableQuery, address), pageWindow(query));
  if (!table)
    return (
      <Sheet
        width="wide"
        title="AI models"
        intro="Each value in this table needs a quote, an original and a person who approves it."
      >
        <EmptyTable illustration={await sampleIllustration(db)} role={person?.role} />
      </Sheet>
    );
  const { makers, benchmarks, models, sorted, scores, costs, points } = table;
  const shown = models.slice(0, PAGE_SIZE);
  const ticked = await tickedModels(db, query.models);
  const benchmark = scores && showRun(scores);
  const workload = showWorkload(table.workload);
  return (
    <Sheet
      width="wide"
      title="AI models"
      intro={
        <>
          Every value here has a quote, an original and a person who approved it.
          <p className="row mt-2 text-sm">
            <a className="link" href="/capabilities/changes">
              Recent changes
            </a>
            <a className="link" href="/api/v1/capabilities/export?format=csv">
              CSV
            </a>
            <a className="link" href="/api/v1/capabilities/export?format=json">
              JSON
            </a>
          </p>
        </>
      }
    >
      <form action="/capabilities">
        <TableFilters query={{ ...address, benchmark }} makers={makers} benchmarks={benchmarks} />
        {shown.length === 0 ? (
          <Empty>No model matches. Try fewer filters.</Empty>
        ) : (
          <>
            <p className="meta mb-2">
              Prices are US dollars per million tokens, and each value leads to its quote.
              {costs && ` The cost is for ${workload}.`}
              {scores && ' Scores that have different conditions under them may not compare.'}{' '}
              {points.length > 0 && (
                <a className="link" href="#chart">
                  See the chart
                </a>
              )}
            </p>
            <ModelTable models={shown} sorted={sorted} tickedIds={idsOf(ticked)} scores={scores} costs={costs} />
          </>
        )}
        <CompareButton elsewhere={ticked.filter(({ id }) => !idsOf(shown).includes(id))} />
        <PageButtons page={pageNumber(query)} more={models.length > PAGE_SIZE} />
      </form>
      {(points.length > 0 || benchmark) && (
        <Section id="chart" title={`${benchmark ?? 'Context window'} against cost`}>
          {points.length > 0 ? (
            <CostChart points={points} benchmark={benchmark} workload={workload} />
          ) : (
            <p className="meta">No model that matches has both a score and a cost.</p>
          )}
        </Section>
      )}
    </Sheet>
  );
});
