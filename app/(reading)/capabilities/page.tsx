import { ModelTable } from '@/components/capabilities/model-table';
import { PriceChart } from '@/components/charts/price-chart';
import { Checkbox, Field, Select } from '@/components/forms/fields';
import { PAGE_SIZE, Pager, pageWindow } from '@/components/frame/pager';
import { Empty, Section, Sheet } from '@/components/frame/sheet';
import { hasRole } from '@/lib/auth/roles';
import { knownModels } from '@/lib/capabilities/approved-facts';
import { arrangeModels, standard, tableQuery } from '@/lib/capabilities/table';
import { parseInput } from '@/lib/core/parse-input';
import { page } from '@/lib/web/page';

const CONTEXTS = { '': 'Any', 128000: '128K or more', 200000: '200K or more', 1000000: '1M or more' };

export default page('anyone', async ({ runtime: { db }, person, query }) => {
  const all = await knownModels(db);
  const models = arrangeModels(all, parseInput(tableQuery, query));
  const { offset } = pageWindow(query);
  const shown = models.slice(offset, offset + PAGE_SIZE);
  const points = shown
    .map((model) => ({
      ...model,
      context: Number(standard(model, 'context_window')?.value),
      price: Number(standard(model, 'input_price')?.value),
    }))
    .filter(({ context, price }) => context > 0 && price > 0);
  const links = (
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
  );
  return (
    <Sheet
      width="wide"
      title="AI models"
      intro={<>Every value here has a quote, an original and a person who approved it.{all.length > 0 && links}</>}
    >
      {all.length === 0 ? (
        <Empty>
          No fact has been approved yet.{' '}
          {hasRole(person, 'reviewer') ? (
            <a className="link" href="/review">
              Review what has been proposed
            </a>
          ) : (
            'Facts found in articles appear here once a reviewer approves them'
          )}
          .
        </Empty>
      ) : (
        <form role="search" className="row mb-4 items-end">
          <Field label="Name, developer or licence" name="q" defaultValue={query.q} className="grow basis-56" />
          <Select label="Context window" name="context" choices={CONTEXTS} defaultValue={query.context} />
          <Field
            label="Input price up to"
            name="price"
            type="number"
            min={0}
            step="any"
            defaultValue={query.price}
            className="w-32"
          />
          <Checkbox label="Open weights" name="open" defaultChecked={Boolean(query.open)} />
          <button className="button-quiet">Filter</button>
        </form>
      )}
      {all.length > 0 &&
        (shown.length === 0 ? (
          <Empty>No model matches. Try fewer filters.</Empty>
        ) : (
          <ModelTable models={shown} query={query} />
        ))}
      <Pager query={query} more={models.length > offset + PAGE_SIZE} />
      {points.length > 0 && (
        <Section title="Input price against context window">
          <PriceChart points={points} />
        </Section>
      )}
    </Sheet>
  );
});
