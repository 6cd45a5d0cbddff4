import type { ReactNode } from 'react';
import { Ledger } from '@/components/frame/ledger';
import type { KnownModel } from '@/lib/capabilities/approved-facts';
import { FIELDS } from '@/lib/capabilities/fields';
import { standard } from '@/lib/capabilities/table';
import { hrefWith } from '@/lib/web/href';
import type { Query } from '@/lib/web/page';
import { FactValue } from './fact-value';

const COLUMNS = [
  'developer',
  'context_window',
  'input_price',
  'output_price',
  'parameters',
  'license',
  'release_date',
] as const;

export function ModelTable({ models, query }: { models: KnownModel[]; query: Query }): ReactNode {
  function heading(label: string, sort?: string): ReactNode {
    const [active, descending] = [query.sort === sort, query.order === 'desc'];
    const href = hrefWith('/capabilities', {
      ...query,
      page: null,
      sort,
      order: active && !descending ? 'desc' : null,
    });
    return (
      <a href={href} className={active ? 'text-ink' : 'hover:text-accent'}>
        {label}
        {active && (
          <span role="img" aria-label={descending ? 'descending' : 'ascending'}>
            {' '}
            {descending ? '↓' : '↑'}
          </span>
        )}
      </a>
    );
  }
  return (
    <form action="/capabilities/compare">
      <Ledger
        label="Models"
        columns={[heading('Model'), ...COLUMNS.map((field) => heading(FIELDS[field].label, field))]}
      >
        {models.map((model) => (
          <tr key={model.id}>
            <th scope="row" className="min-w-44">
              <span className="flex items-start gap-2.5">
                <input
                  type="checkbox"
                  name="models"
                  value={model.id}
                  aria-label={`Compare ${model.name}`}
                  className="mt-0.5 size-4 shrink-0"
                />
                <a dir="auto" href={`/capabilities/${model.id}`} className="headline text-lg hover:text-accent">
                  {model.name}
                </a>
              </span>
            </th>
            {COLUMNS.map((field) => (
              <td key={field}>
                <FactValue fact={standard(model, field)} />
              </td>
            ))}
          </tr>
        ))}
      </Ledger>
      <p className="row mt-3">
        <button className="button-quiet">Compare the ticked models</button>
        <span className="meta">
          Prices are US dollars per million tokens. The date under a value is that of its evidence.
        </span>
      </p>
    </form>
  );
}
